@ The cartridge header, and what runs before main.

    .syntax unified
    .section .header, "ax", %progbits
    .arm
    .global _start
_start:
    b       reset
    .fill   156, 1, 0           @ Nintendo's logo, which gbafix adds for real hardware.
    .ascii  "FIXSTEP\0\0\0\0\0" @ The title, the game's code and its maker's.
    .ascii  "FXSE00"
    .byte   0x96
    .fill   10, 1, 0
    .byte   0x98                @ The checksum of the 29 bytes from the title on.
    .fill   2, 1, 0

reset:
    ldr     r0, =0x04000204     @ The usual cartridge timing: 3 and 1 wait states, with prefetch.
    ldr     r1, =0x4317
    strh    r1, [r0]
    msr     cpsr_c, #0x12       @ The stack of interrupts, then the program's.
    ldr     sp, =0x03007FA0
    msr     cpsr_c, #0x1F
    ldr     sp, =__stack_end

    ldr     r0, =__iwram_start
    ldr     r1, =__iwram_end
    ldr     r2, =__iwram_image
1:  cmp     r0, r1
    ldrlo   r3, [r2], #4
    strlo   r3, [r0], #4
    blo     1b

    mov     r3, #0              @ The free stack is cleared too, so that its depth can be read later.
    ldr     r1, =__stack_end
    bl      clear
    ldr     r0, =__ewram_start
    ldr     r1, =end
    bl      clear

    ldr     r0, =start_program
    bx      r0

clear:
    cmp     r0, r1
    strlo   r3, [r0], #4
    blo     clear
    bx      lr
    .pool
