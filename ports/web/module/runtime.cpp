// In place of the C++ library's last words, which would bring `printf` and files into the module.

// NOLINTBEGIN(*-reserved-identifier, *-identifier-naming, cert-*)
#include <__verbose_abort>

void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
extern "C" void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// NOLINTEND(*-reserved-identifier, *-identifier-naming, cert-*)
