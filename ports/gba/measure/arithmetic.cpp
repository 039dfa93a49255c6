// Times arithmetic: a loop in IWRAM adds up the results for 256 pairs of operands, and its own cycles count too.

#include <fixstep/math.hpp>

#include "measure/report.hpp"

namespace {

using namespace fixstep;
using namespace fixstep::gba;

std::array<Vec2, 256> operands;

template <class Operation>
uint32_t sum_of(const Operation& operation) {
    uint32_t sum = 0;
    for (const auto [a, b] : operands) sum += static_cast<uint32_t>(operation(a, b));
    return sum;
}

// NOLINTNEXTLINE(*-macro-usage): GCC cannot place a template
#define FIXSTEP_LOOP(name, result)                                               \
    FIXSTEP_FAST uint32_t name() {                                               \
        return sum_of([](Fixed a, [[maybe_unused]] Fixed b) { return result; }); \
    }

FIXSTEP_LOOP(bare_products, int64_t{a.raw()} * b.raw() >> 16)
FIXSTEP_LOOP(products, (a * b).raw())
FIXSTEP_LOOP(quotients, (a / b).raw())
FIXSTEP_LOOP(roots, sqrt(abs(a)).raw())
FIXSTEP_LOOP(sines, sin(Angle::from_raw(static_cast<uint32_t>(a.raw()) << 8)).raw())
FIXSTEP_LOOP(arctangents, atan2(a, b).raw())
FIXSTEP_LOOP(unit_vectors, normalize(Vec2{a, b}).x.raw() ^ normalize(Vec2{a, b}).y.raw())
FIXSTEP_LOOP(whole_quotients, word_quotient(abs(a).raw(), (b.raw() & 0x3FF) + 1))

#ifdef __GBA__
[[gnu::target("arm")]] inline int32_t bios_quotient(int32_t numerator, int32_t divisor) {
    register int32_t first asm("r0") = numerator;
    register int32_t second asm("r1") = divisor;
    asm("swi 0x60000" : "+r"(first), "+r"(second) : : "r3");
    return first;
}
#else
int32_t bios_quotient(int32_t numerator, int32_t divisor) { return numerator / divisor; }
#endif
FIXSTEP_LOOP(bios_quotients, bios_quotient(abs(a).raw(), (b.raw() & 0x3FF) + 1))

void measure(std::string_view name, const auto& loop) {
    uint32_t sum = 0;
    const uint32_t cycles = cycles_of([&] { sum = loop(); });
    report_hash(name, sum);
    report("mean", name, (cycles + operands.size() / 2) / operands.size());
}

}  // namespace

int main() {
    CounterRandom random(1, 0, 0);
    for (Vec2& pair : operands) pair = {random_fixed(random, -128_fx, 128_fx), random_fixed(random, -128_fx, 128_fx)};
    measure("bare_multiply", [] { return bare_products(); });
    measure("multiply", [] { return products(); });
    measure("divide", [] { return quotients(); });
    measure("sqrt", [] { return roots(); });
    measure("sin", [] { return sines(); });
    measure("atan2", [] { return arctangents(); });
    measure("normalize", [] { return unit_vectors(); });
    measure("whole_divide", [] { return whole_quotients(); });
    measure("bios_divide", [] { return bios_quotients(); });
}
