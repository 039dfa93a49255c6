#include "formats/maps/tiled/numbers.hpp"

namespace fixstep::formats {

Wide read_tiled_number(const Node& node, Wide fallback) {
    constexpr size_t longest_typed = 12;
    const Wide value = node.number(fallback);
    if (node.text().size() <= longest_typed) return value;
    int64_t unit = 1;
    while (unit < 1'000'000'000 && abs(value) * unit < 100000_wide) unit *= 10;
    return Wide::from_int(round_to_int(value * unit)) / unit;
}

}  // namespace fixstep::formats
