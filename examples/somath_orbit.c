/* A moon circles a planet, in C99 on somath.h. It prints what a GBA sprite needs: a place and a rotation matrix. */

#include <stdio.h>

#include <fixstep/somath.h>

int main(void) {
    const sofixedpoint pull = SO_FIXED_FROM_WHOLE(240);
    sofixedpoint x = SO_FIXED_FROM_WHOLE(60);
    sofixedpoint y = 0;
    sofixedpoint speed_x = 0;
    sofixedpoint speed_y = SO_FIXED_FROM_WHOLE(2);
    sofixedpoint distance = x;

    for (int frame = 0; frame <= 192; ++frame) {
        const sofixedpoint square = SO_FIXED_MULTIPLY(x, x) + SO_FIXED_MULTIPLY(y, y);
        const sofixedpoint fall = SO_FIXED_DIVIDE(pull, square);
        distance = SoMathFixedSqrt(square);
        speed_x -= SO_FIXED_MULTIPLY(fall, SO_FIXED_DIVIDE(x, distance));
        speed_y -= SO_FIXED_MULTIPLY(fall, SO_FIXED_DIVIDE(y, distance));
        x += speed_x;
        y += speed_y;
        if (frame % 48 == 0) {
            /* It spins by one of 256 steps a frame. The hardware takes 8 fraction bits. */
            const int cosine = (int)SO_FIXED_TO_N_8_FORMAT(SO_COSINE(frame));
            const int sine = (int)SO_FIXED_TO_N_8_FORMAT(SO_SINE(frame));
            printf("frame %3d: at (%3d, %3d), matrix %4d %4d %4d %4d\n", frame, 120 + (int)SO_FIXED_TO_WHOLE(x),
                   80 + (int)SO_FIXED_TO_WHOLE(y), cosine, sine, -sine, cosine);
        }
    }
    /* The speed is that of a circular orbit. */
    return SO_ABS(distance - SO_FIXED_FROM_WHOLE(60)) < SO_FIXED_FROM_WHOLE(2) ? 0 : 1;
}
