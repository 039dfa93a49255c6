# fixstep_precompile(TARGET [HEADER...]) has the standard headers, and those, read once for all of a target's units. That
# saves about a second on each. A compiler cache does better, and does not mix with it.
function(fixstep_precompile target)
    if(FIXSTEP_PRECOMPILE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(headers algorithm array bit charconv cmath cstring functional memory numeric optional span string utility vector ${ARGN})
        list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
        target_precompile_headers(${target} PRIVATE ${headers})
    endif()
endfunction()
