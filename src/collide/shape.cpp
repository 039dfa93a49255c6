#include <fixstep/collide/shape.hpp>

namespace fixstep {

Status check_shape(const Shape& shape) {
    const Fixed least_half = min(shape.half_size.x, shape.half_size.y);
    if (shape.radius < Fixed{})
        return Status::with_fixed(Error::invalid_argument, "radius is negative: {}", shape.radius.raw());
    if (least_half < Fixed{})
        return Status::with_fixed(Error::invalid_argument, "half_size is negative: {}", least_half.raw());
    const Fixed least = least_half + shape.radius;
    if (least < smallest_extent) {
        return Status::with_fixed(
            Error::invalid_argument,
            "the shape is degenerate: half_size plus radius is {}, and must be at least 1/1024 on both axes",
            least.raw());
    }
    const Fixed most = max(shape.extent().x, shape.extent().y);
    if (most > largest_extent) {
        return Status::with_fixed(Error::out_of_range,
                                  "the shape is too large: half_size plus radius is {}, and the most is 2048",
                                  most.raw());
    }
    return {};
}

}  // namespace fixstep
