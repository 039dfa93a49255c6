# 32-bit big-endian PowerPC. Programs are static, so QEMU needs no libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR powerpc)
set(CMAKE_C_COMPILER powerpc-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER powerpc-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT -DHWY_COMPILE_ONLY_SCALAR)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
