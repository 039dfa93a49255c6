set_source_files_properties(gba_bench.cpp PROPERTIES
    COMPILE_DEFINITIONS FIXSTEP_GBA_FIGURES="${PROJECT_SOURCE_DIR}/build/gba/figures.tsv")
