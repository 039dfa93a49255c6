/* The name that code written for SGADE includes. It lies apart from somath.h, since some file systems ignore case. */
#include <fixstep/somath.h>
