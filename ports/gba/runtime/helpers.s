@ What compiled code calls all the time, as ARM in IWRAM. The C library's small forms run from ROM, a byte at a time.

    .syntax unified
    .arm

    .macro function name
    .section .iwram.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
    .endm

    .macro finish name
    .size \name, . - \name
    .endm

function memcpy
    mov     r12, r0
    orr     r3, r0, r1
    tst     r3, #3
    bne     3f
    subs    r2, #16
    blo     2f
    push    {r4-r6}
1:  ldm     r1!, {r3-r6}
    stm     r12!, {r3-r6}
    subs    r2, #16
    bhs     1b
    pop     {r4-r6}
2:  tst     r2, #12
    ldrne   r3, [r1], #4
    strne   r3, [r12], #4
    subne   r2, #4
    bne     2b
    ands    r2, #3
    bxeq    lr
3:  subs    r2, #1
    ldrbhs  r3, [r1], #1
    strbhs  r3, [r12], #1
    bhi     3b
    bx      lr
finish memcpy

@ Copying forward is safe unless the destination starts inside the source.
function memmove
    sub     r3, r0, r1
    cmp     r3, r2
    bhs     memcpy
1:  subs    r2, #1
    ldrbhs  r3, [r1, r2]
    strbhs  r3, [r0, r2]
    bhi     1b
    bx      lr
finish memmove

function memset
    mov     r12, r0
    and     r1, #0xFF
    tst     r0, #3
    bne     2f
    orr     r1, r1, r1, lsl #8
    orr     r1, r1, r1, lsl #16
    mov     r3, r1
1:  subs    r2, #8
    stmhs   r12!, {r1, r3}
    bhi     1b
    tst     r2, #4
    strne   r1, [r12], #4
    ands    r2, #3
    bxeq    lr
2:  subs    r2, #1
    strbhs  r1, [r12], #1
    bhi     2b
    bx      lr
finish memset

@ Thumb code has no multiply of 64 bits.
function __aeabi_lmul
    mul     r3, r0, r3
    mla     r3, r2, r1, r3
    mov     r12, r0
    umull   r0, r1, r12, r2
    add     r1, r3
    bx      lr
finish __aeabi_lmul

@ The lowest set bit times a de Bruijn sequence leaves a different number on top for each of the 32 places.
function __ctzsi2
    rsb     r1, r0, #0
    and     r0, r1
    ldr     r1, 1f
    mul     r2, r1, r0
    adr     r1, 2f
    ldrb    r0, [r1, r2, lsr #27]
    bx      lr
1:  .word   0x077CB531
2:  .byte   0, 1, 28, 2, 29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4, 8
    .byte   31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6, 11, 5, 10, 9
finish __ctzsi2
