/* A cartridge's memory. The section names are devkitARM's: .iwram for fast code, .sbss for variables in EWRAM. */

ENTRY(_start)

MEMORY {
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 256
    ewram (rwx) : ORIGIN = 0x02000000, LENGTH = 256K
}

SECTIONS {
    .text : {
        KEEP(*(.header))
        *(.text .text.* .glue_7 .glue_7t)
    } > rom

    .rodata : ALIGN(4) { *(.rodata .rodata.*) } > rom

    .init_array : ALIGN(4) {
        __init_array_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        __init_array_end = .;
    } > rom

    .iwram : ALIGN(4) {
        __iwram_start = .;
        *(.iwram .iwram.* .data .data.*)
        . = ALIGN(4);
        __iwram_end = .;
    } > iwram AT > rom
    __iwram_image = LOADADDR(.iwram);

    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        __stack_start = .;
    } > iwram
    __stack_end = ORIGIN(iwram) + LENGTH(iwram);
    ASSERT(__stack_end - __stack_start >= 2K, "IWRAM has less than 6 KB left for the stack")

    /* The heap takes what is left. */
    .sbss (NOLOAD) : {
        __ewram_start = .;
        *(.sbss .sbss.*)
        . = ALIGN(8);
        end = .;
    } > ewram
    __heap_end = ORIGIN(ewram) + LENGTH(ewram);

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .fini_array*) }
}
