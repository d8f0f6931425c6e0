/* The translator folds constants with these. The C library's own come with tables that do not
 * compress, and JavaScript has them all. */
#include <math.h>

#define FROM_JAVASCRIPT(name, ...)                                                                 \
    __attribute__((import_module("Math"), import_name(#name))) double js_##name(__VA_ARGS__);
#define OF_ONE(name)                                                                               \
    FROM_JAVASCRIPT(name, double)                                                                  \
    double name(double x) {                                                                        \
        return js_##name(x);                                                                       \
    }
#define OF_TWO(name)                                                                               \
    FROM_JAVASCRIPT(name, double, double)                                                          \
    double name(double x, double y) {                                                              \
        return js_##name(x, y);                                                                    \
    }

OF_ONE(sin)
OF_ONE(cos)
OF_ONE(tan)
OF_ONE(asin)
OF_ONE(acos)
OF_ONE(atan)
OF_ONE(exp)
OF_ONE(log)
OF_ONE(log2)
OF_TWO(atan2)
OF_TWO(pow)

/* A whole power must be exact, which JavaScript does not promise. */
double exp2(double x) {
    return x == floor(x) && fabs(x) < 2048 ? ldexp(1, (int)x) : js_pow(2, x);
}
