# Writes page_template.cpp: the viewer's page, with its script and style inside, as an array of bytes.
execute_process(COMMAND ${ESBUILD} ${WEB}/recording/page.ts --bundle --minify --target=es2020
                OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${ESBUILD} ${WEB}/viewer/viewer.css --minify OUTPUT_VARIABLE style COMMAND_ERROR_IS_FATAL ANY)
file(READ ${WEB}/recording/page.html page)
string(CONFIGURE "${page}" page @ONLY)
string(HEX "${page}" bytes)
string(REGEX REPLACE ".." "'\\\\x\\0'," bytes ${bytes})
file(WRITE page_template.cpp "extern const char fixstep_page_template[] = {${bytes}0};\n")
