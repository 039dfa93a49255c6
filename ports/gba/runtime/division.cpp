// The compiler's whole-number division, by Fixstep's routines.

#include <fixstep/base/unsigned128.hpp>

using fixstep::magnitude;
using fixstep::word_quotient;
using fixstep::detail::negate_if;

// NOLINTBEGIN(*-reserved-identifier,*-identifier-naming): the Arm run-time ABI chooses these names
extern "C" {

// The remainder is returned in the upper word.
FIXSTEP_FAST uint64_t __aeabi_uidivmod(uint32_t numerator, uint32_t divisor) {
    const uint32_t quotient = divisor == 0 ? 0 : word_quotient(numerator, divisor);
    return uint64_t{numerator - quotient * divisor} << 32 | quotient;
}

uint64_t __aeabi_idivmod(int32_t numerator, int32_t divisor) {
    const auto size = [](int32_t value) { return static_cast<uint32_t>(magnitude(value)); };
    const uint64_t both = __aeabi_uidivmod(size(numerator), size(divisor));
    const auto quotient = static_cast<uint32_t>(negate_if((numerator ^ divisor) < 0, static_cast<uint32_t>(both)));
    const auto rest = static_cast<uint32_t>(negate_if(numerator < 0, static_cast<uint32_t>(both >> 32)));
    return uint64_t{rest} << 32 | quotient;
}

FIXSTEP_FAST uint32_t __aeabi_uidiv(uint32_t numerator, uint32_t divisor) {
    return divisor == 0 ? 0 : word_quotient(numerator, divisor);
}

int32_t __aeabi_idiv(int32_t numerator, int32_t divisor) {
    return static_cast<int32_t>(__aeabi_idivmod(numerator, divisor));
}

// What libgcc's `__aeabi_uldivmod` and `__aeabi_ldivmod` call.
uint64_t __udivmoddi4(uint64_t numerator, uint64_t divisor, uint64_t* rest) {
    const uint64_t quotient = fixstep::detail::wide_quotient(numerator, divisor);
    if (rest != nullptr) *rest = numerator - quotient * divisor;
    return quotient;
}

}  // extern "C"
// NOLINTEND(*-reserved-identifier,*-identifier-naming)
