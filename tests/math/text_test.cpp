#include <gtest/gtest.h>
#include <mpfr.h>

#include <iomanip>
#include <sstream>

#include "math/samples.hpp"

namespace fixstep {
namespace {

// The text times 2^bits over a divisor, rounded with ties away from zero.
long exact(const std::string& text, unsigned bits, unsigned divisor) {
    mpfr_t value;
    mpfr_init2(value, 512);
    mpfr_set_str(value, text.c_str(), 10, MPFR_RNDN);
    mpfr_mul_2ui(value, value, bits, MPFR_RNDN);
    mpfr_div_ui(value, value, divisor, MPFR_RNDN);
    mpfr_round(value, value);
    const long result = mpfr_get_si(value, MPFR_RNDN);
    mpfr_clear(value);
    return result;
}

// The text reads back, and neither neighbour with one place fewer does.
template <class Number>
void expect_shortest(Number value) {
    const std::string text = to_string(value);
    ASSERT_TRUE(parse<Number>(text).ok()) << text;
    ASSERT_EQ(parse<Number>(text)->raw(), value.raw()) << text;
    const size_t point = text.find('.');
    if (point == std::string::npos) return;
    const std::string cut = text.substr(0, text.size() - 1);
    for (const std::string& shorter : {cut, cut + std::string(40, '9')}) {
        const Result<Number> read = parse<Number>(shorter);
        ASSERT_TRUE(!read.ok() || *read != value) << text;
    }
}

TEST(Text, IsTheShortestThatReadsBack) {
    for (int32_t raw = -65536; raw <= 65536; ++raw) expect_shortest(Fixed::from_raw(raw));
    testing::Samples samples(1);
    for (int round = 0; round < 50'000; ++round) {
        expect_shortest(samples.fixed());
        expect_shortest(samples.wide());
        expect_shortest(samples.angle());
    }
}

TEST(Text, WritesFamiliarForms) {
    EXPECT_EQ(to_string(0_fx), "0");
    EXPECT_EQ(to_string(-0.1_fx), "-0.1");
    EXPECT_EQ(to_string(Fixed::epsilon()), "0.00002");
    EXPECT_EQ(to_string(Fixed::max()), "32767.99998");
    EXPECT_EQ(to_string(Fixed::lowest()), "-32768");
    EXPECT_EQ(to_string(square(500_fx)), "250000");
    EXPECT_EQ(to_string(-Wide::max()), "-2147483647.9999999998");
    EXPECT_EQ(to_string(-Wide::max()).size(), max_text_length);
    EXPECT_EQ(to_string(200_deg), "-160");
    EXPECT_EQ(to_string(-180_deg), "180");
    EXPECT_EQ(to_string(Angle::from_raw(0x80000001)), "-179.9999999");
    EXPECT_EQ(to_string(Vec2{1.5_fx, -2_fx}), "(1.5, -2)");
    std::ostringstream stream;
    stream << std::setw(5) << 0.25_fx << ' ' << 30_deg << ' ' << Vec2{};
    EXPECT_EQ(stream.str(), " 0.25 30 (0, 0)");
}

TEST(Text, ReadsAsExactArithmeticDoes) {
    testing::Samples samples(2);
    for (int round = 0; round < 20'000; ++round) {
        std::string text = round % 2 == 0 ? "-" : "";
        text += std::to_string(samples.bits() % 300) + '.';
        for (uint64_t places = samples.bits() % 40; places > 0; --places) text += std::to_string(samples.bits() % 10);
        if (round % 3 == 0) text += 'e' + std::to_string(2 - static_cast<int>(samples.bits() % 18));
        ASSERT_EQ(parse<Fixed>(text)->raw(), exact(text, 16, 1)) << text;
        ASSERT_EQ(parse<Wide>(text)->raw(), exact(text, 32, 1)) << text;
        ASSERT_EQ(parse<Angle>(text)->raw(), static_cast<uint32_t>(exact(text, 32, 360))) << text;
    }
}

TEST(Text, TheLastOfManyDigitsDecidesATie) {
    EXPECT_EQ(parse<Fixed>("0.00000762939453125")->raw(), 1);
    EXPECT_EQ(parse<Fixed>("-0.00000762939453125")->raw(), -1);
    EXPECT_EQ(parse<Fixed>("0.00000762939453124" + std::string(100'000, '9'))->raw(), 0);
    EXPECT_EQ(*parse<Fixed>("0." + std::string(100'000, '0') + "25e100001"), 2.5_fx);
    static_assert((0.00000762939453125_fx).raw() == 1 && (0.000007629394531249999999999_fx).raw() == 0);
    static_assert(1'000.5_fx == 10005e-1_fx && .5_fx == 5.e-1_fx);
}

TEST(Text, TakesWhatPeopleType) {
    for (const char* text : {"1.5", "+1.5", " 1.5\r\n", "001.500", "15E-1", ".15e+1"}) {
        EXPECT_EQ(*parse<Fixed>(text), 1.5_fx) << text;
    }
    for (const char* text : {"-0", "0.", "0e99999999999999999999999", "1e-99999999999999999999999"}) {
        EXPECT_TRUE(parse<Fixed>(text).ok() && *parse<Fixed>(text) == 0_fx) << text;
    }
    EXPECT_EQ(*parse<Angle>("-3690"), -90_deg);
}

TEST(Text, RefusesWhatIsNoNumberAndSaysWhere) {
    for (const char* text : {"", " ", "-", ".", "e5", "1e", "1e+", "1.2.3", "--1", "nan", "inf", "0x10", "1 2"}) {
        EXPECT_EQ(parse<Fixed>(text).status().error(), Error::invalid_argument) << text;
    }
    EXPECT_EQ(parse<Fixed>("12,5").status().message(), "character 3 is no part of a decimal number");
    for (const char* text : {"32768", "32767.999993", "-32768.00001", "1e99999999999999999999", "4294967297"}) {
        EXPECT_EQ(parse<Fixed>(text).status().error(), Error::out_of_range) << text;
    }
    EXPECT_EQ(parse<Wide>("2147483648").status().error(), Error::out_of_range);
    EXPECT_EQ(parse<Angle>("1e10").status().error(), Error::out_of_range);
}

TEST(Text, KeepsToItsBuffer) {
    const std::string_view text = "2.5e,40000";
    Fixed value;
    EXPECT_EQ(from_chars(text.data(), text.data() + text.size(), value).ptr, text.data() + 3);
    EXPECT_EQ(from_chars(text.data() + 5, text.data() + text.size(), value).ec, std::errc::result_out_of_range);
    EXPECT_EQ(value, 2.5_fx);
    char out[4] = {};
    EXPECT_EQ(to_chars(out, out + 4, -1.25_fx).ec, std::errc::value_too_large);
    EXPECT_EQ(to_chars(out, out + 4, 1.25_fx).ptr, out + 4);
}

}  // namespace
}  // namespace fixstep
