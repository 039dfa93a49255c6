#include "formats/maps/tiled/projection.hpp"

namespace fixstep::formats {
namespace {

Transform isometric_to_screen(Pixels tile_size) {
    const Wide across = tile_size.x / (tile_size.y * 2);
    return {{across, 0.5_fx}, {-across, 0.5_fx}};
}

/// From an object's own corner to the screen, where it is turned about that corner.
Transform pivot_of(const Object& object, const Transform& to_screen) {
    return shift(to_screen(object.position)) * turn(object.rotation);
}

Pixels first_with_area(Pixels first, Pixels second) { return first.x != Wide{} && first.y != Wide{} ? first : second; }

Pixels image_size(const TileUse& use, Pixels fallback) {
    if (use.tile != nullptr) return first_with_area(use.tile->size, fallback);
    return use.tileset != nullptr ? first_with_area(use.tileset->tile_size, fallback) : fallback;
}

/// From a tile's image to a frame of some size. The image is stretched to it, and flipped diagonally before the rest.
Transform in_frame(const TileUse& use, Pixels image, Pixels frame) {
    Pixels scale = frame == image ? whole_pixels(1, 1) : Pixels{frame.x / image.x, frame.y / image.y};
    if (use.tileset != nullptr && use.tileset->keeps_aspect) scale = {min(scale.x, scale.y), min(scale.x, scale.y)};
    Pixels centre = halved(frame) + (use.tileset != nullptr ? use.tileset->offset * scale : Pixels{});
    Transform flips = stretch(whole_pixels((use.gid & TileUse::flipped_across) != 0 ? -1 : 1,
                                           (use.gid & TileUse::flipped_down) != 0 ? -1 : 1));
    if ((use.gid & TileUse::flipped_diagonally) != 0) {
        std::swap(flips.across, flips.down);
        // Its width and height change places, and its bottom left corner stays.
        const Wide growth = (frame.y - frame.x) / 2;
        centre = centre + Pixels{growth, growth};
    }
    return shift(centre) * flips * stretch(scale) * shift(-halved(image));
}

}  // namespace

Projection::Projection(Pixels tile_size, bool is_isometric) : tile_size_(tile_size), is_isometric_(is_isometric) {
    if (!is_isometric) return;
    const Wide slope = tile_size.y / tile_size.x;
    to_screen_ = isometric_to_screen(tile_size);
    to_grid_ = {{slope, -slope}, whole_pixels(1, 1)};
}

Transform Projection::of_object(const Object& object) const {
    if (object.rotation == Angle{}) return shift(object.position);
    return to_grid_ * pivot_of(object, to_screen_) * to_screen_;
}

Transform Projection::of_cell_image(const TileUse& use) const {
    const Pixels image = image_size(use, tile_size_);
    const Pixels frame = use.tileset->fits_grid ? tile_size_ : image;
    const Pixels corner{is_isometric_ ? -tile_size_.x / 2 : Wide{}, tile_size_.y - frame.y};
    return to_grid_ * shift(corner) * in_frame(use, image, frame);
}

Transform Projection::of_object_image(const Object& object) const {
    const Pixels image = image_size(object.use, tile_size_);
    const Pixels frame = first_with_area(object.figure.size, image);
    const Pixels usual{is_isometric_ ? 0.5_fx : 0_fx, 1_fx};
    const Pixels alignment = object.use.tileset != nullptr ? object.use.tileset->alignment.value_or(usual) : usual;
    return to_grid_ * pivot_of(object, to_screen_) * shift(-frame * alignment) * in_frame(object.use, image, frame);
}

std::pair<Figure, Transform> Projection::footprint(const Object& object) const {
    const Pixels image = image_size(object.use, tile_size_);
    const Transform place = of_object_image(object);
    if (!is_isometric_) return {{.size = image}, place};
    // The image stands upright, on a square whose nearest corner is the middle of its lower edge.
    const Wide side = first_with_area(object.figure.size, image).x * tile_size_.y / tile_size_.x;
    const Wide foot = (object.use.gid & TileUse::flipped_down) != 0 ? Wide{} : image.y;
    return {{.size = {side, side}}, shift(place({image.x / 2, foot}) - Pixels{side, side})};
}

Transform Projection::of_shape(const Object& shape, const TileUse& use) {
    const std::optional<Pixels> cell = use.tileset->isometric_cell;
    if (!cell) return pivot_of(shape, {});
    const Transform to_screen = isometric_to_screen(*cell);
    return shift({cell->x / 2, use.tile->size.y - cell->y}) * pivot_of(shape, to_screen) * to_screen;
}

}  // namespace fixstep::formats
