/* C99 as it is written for SGADE. somath_test.cpp checks what it gets. */

#include "SoMath.h"

const sofixedpoint somath_constants[] = {
    SO_FIXED_FROM_WHOLE(-3),
    SO_FIXED_FROM_FLOAT(-0.1f),
    SO_FIXED_FROM_FLOAT(1e9),
    SO_FIXED_TO_WHOLE(-1),
    SO_FIXED_CEIL_WHOLE(0x7fffffff),
    SO_FIXED_TO_FRACTION(SO_FIXED_FROM_FLOAT(-1.25)),
    SO_FIXED_TO_N_8_FORMAT(SO_FIXED_PI),
    SO_FIXED_MULTIPLY(SO_FIXED_FROM_WHOLE(150), SO_FIXED_DIVIDE(SO_FIXED_FROM_WHOLE(-300), SO_FIXED_FROM_WHOLE(2))),
    SO_MAX(SO_ABS(-4), SO_MIN(9, 3)) + SO_NUMBER_IS_EVEN(-2) + SO_NUMBER_IS_UNEVEN(-3),
};

const float somath_half = SO_FIXED_TO_FLOAT(0x8000);

/* How many of the arguments were evaluated: each should be, once. */
int somath_count_evaluations(void) {
    int a = 0;
    int b = 0;
    sofixedpoint sum = SO_FIXED_FROM_WHOLE(a++);
    sum += SO_FIXED_FROM_FLOAT(a++ * 0.5f);
    sum += SO_FIXED_CEIL_WHOLE(a++);
    sum += SO_FIXED_MULTIPLY(a++, b++);
    sum += SO_FIXED_DIVIDE(a++, b++);
    sum += SO_FIXED_ONE_OVER_FAST_INACCURATE(65536 + a++);
    sum += SO_COSINE(a++);
    return sum > 0 ? a + b : -1;
}
