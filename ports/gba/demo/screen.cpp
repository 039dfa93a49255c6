#include "demo/screen.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "demo/art.hpp"
#include "runtime/hardware.hpp"

namespace fixstep::gba {
namespace {

constexpr uintptr_t display_control = 0x04000000;
constexpr uintptr_t display_status = 0x04000004;
constexpr uintptr_t background_control = 0x04000008;
constexpr uintptr_t background_scroll = 0x04000010;
constexpr uintptr_t blend_control = 0x04000050;
constexpr uintptr_t brightness = 0x04000054;
constexpr uintptr_t interrupts_enabled = 0x04000200;
constexpr uintptr_t interrupts_raised = 0x04000202;
constexpr uintptr_t interrupts_on = 0x04000208;
constexpr uintptr_t interrupt_handler = 0x03007FFC;
constexpr uintptr_t background_palette = 0x05000000;
constexpr uintptr_t sprite_palette = 0x05000200;
constexpr uintptr_t background_tiles = 0x06000000;
constexpr uintptr_t background_map = 0x06000800;
constexpr uintptr_t sprite_tiles = 0x06010000;
constexpr uintptr_t sprite_table = 0x07000000;

constexpr int32_t screen_width = 240;
constexpr int32_t screen_height = 160;
constexpr int32_t level_side = 256;
constexpr uint16_t vertical_blank = 1;
constexpr uint16_t hidden = 1 << 9;
// At most 6 turn, and their matrices are spread over four sprites each.
constexpr uint32_t sprites_used = 24;

/// All that changes on the screen.
struct Frame {
    std::array<uint16_t, size_t{4} * sprites_used> sprites;
    uint32_t scroll;
    uint16_t brightness;
};

// The game keeps two frames ahead of the screen, so the odd frame that takes too long is never seen to.
FIXSTEP_GBA_EWRAM std::array<Frame, 2> frames;
volatile uint32_t frames_drawn = 0;
volatile uint32_t frames_shown = 0;
volatile uint32_t frames_missed = 0;

// The BIOS calls it as ARM code.
[[gnu::target("arm")]] void show_next_frame() {
    memory_at<uint16_t>(interrupts_raised) = vertical_blank;
    if (frames_shown == frames_drawn) {
        frames_missed = frames_missed + 1;
        return;
    }
    const Frame& frame = frames[frames_shown % frames.size()];
    for (size_t index = 0; index < frame.sprites.size(); ++index)
        memory_at<uint16_t>(sprite_table + 2 * index) = frame.sprites[index];
    memory_at<uint32_t>(background_scroll) = frame.scroll;
    memory_at<uint16_t>(brightness) = frame.brightness;
    frames_shown = frames_shown + 1;
}

void load_pictures(uintptr_t address, std::span<const art::Picture> pictures) {
    for (const art::Picture& picture : pictures) {
        for (const uint32_t word : picture) memory_at<uint32_t>(std::exchange(address, address + 4)) = word;
    }
}

art::Scenery scenery_at(const Level& level, int32_t column, int32_t row) {
    const auto is_wall = [&](int32_t at) { return *level.tile(column, at) != 0; };
    if (is_wall(row)) return is_wall(row + 1) ? art::wall_top : art::wall_front;
    return is_wall(row - 1) ? art::shaded_floor : art::floor;
}

class Sprites {
public:
    explicit Sprites(Frame& frame) : frame_(frame) {}

    void place(art::Sprite picture, int32_t left, int32_t top, uint32_t affine = 0) {
        if (left < -16 || left >= screen_width || top < -16 || top >= screen_height) return;
        constexpr uint32_t side_of_16 = 1 << 14;
        word(count_, 0) = (top & 0xFF) | affine << 8;
        word(count_, 1) = (left & 0x1FF) | (affine * turned_) << 9 | side_of_16;
        word(count_, 2) = 4 * picture;
        ++count_;
    }

    /// A sprite's matrix maps the screen to the picture, so it turns the other way.
    void place_turned(art::Sprite picture, Vec2 centre, Vec2 facing) {
        const int32_t matrix[] = {to_q<8>(facing.x), to_q<8>(facing.y), to_q<8>(-facing.y), to_q<8>(facing.x)};
        for (uint32_t index = 0; index < 4; ++index) word(4 * turned_ + index, 3) = matrix[index];
        place(picture, round_to_int(centre.x) - 8, round_to_int(centre.y) - 8, 1);
        ++turned_;
    }

    void hide_the_rest() {
        for (; count_ < sprites_used; ++count_) word(count_, 0) = hidden;
    }

private:
    uint16_t& word(uint32_t sprite, uint32_t index) { return frame_.sprites[4 * sprite + index]; }

    Frame& frame_;
    uint32_t count_ = 0;
    uint32_t turned_ = 0;
};

}  // namespace

void open_screen(const Level& level) {
    for (uint32_t index = 0; index < art::colours.size(); ++index) {
        const uint32_t colour = art::colours[index];
        for (const uintptr_t palette : {background_palette, sprite_palette})
            memory_at<uint16_t>(palette + 2 * index) = (colour >> 19) | (colour >> 6 & 0x3E0) | (colour << 7 & 0x7C00);
    }
    load_pictures(background_tiles, art::scenery);
    load_pictures(sprite_tiles, art::sprites);
    for (int32_t y = 0; y < 32; ++y) {
        for (int32_t x = 0; x < 32; ++x)
            memory_at<uint16_t>(background_map + 64 * y + 2 * x) =
                4 * scenery_at(level, x / 2, y / 2) + y % 2 * 2 + x % 2;
    }
    for (uint32_t sprite = 0; sprite < 128; ++sprite) memory_at<uint16_t>(sprite_table + 8 * sprite) = hidden;
    memory_at<uint16_t>(background_control) = 1 << 8;  // The map is the second block of 2 KB.
    memory_at<uint16_t>(blend_control) = 0x81;         // The background can be brightened.
    memory_at<uint16_t>(display_control) = 0x1140;     // One background, and sprites whose tiles follow each other.
    memory_at<uint16_t>(display_status) = 1 << 3;      // The blank raises its interrupt.
    memory_at<uint16_t>(interrupts_enabled) = vertical_blank;
    memory_at<uintptr_t>(interrupt_handler) = reinterpret_cast<uintptr_t>(&show_next_frame);
}

void wait_for_room() {
    while (frames_drawn - frames_shown == frames.size()) {
        // The screen starts once there are frames in hand.
        memory_at<uint16_t>(interrupts_on) = 1;
        halt();
    }
}

uint32_t missed_frames() { return frames_missed; }

void draw(const Game& game, bool is_rewinding) {
    const Game::State& state = game.state();
    const Body player = game.shown(state.player);
    const int32_t left =
        std::clamp<int32_t>(round_to_int(player.position.x) - screen_width / 2, 0, level_side - screen_width);
    const int32_t top =
        std::clamp<int32_t>(round_to_int(player.position.y) - screen_height / 2, 0, level_side - screen_height);
    Frame& frame = frames[frames_drawn % frames.size()];
    frame.scroll = left | top << 16;
    frame.brightness = is_rewinding ? 4 : 0;

    const Vec2 camera{Fixed::from_int(left), Fixed::from_int(top)};
    Sprites sprites(frame);
    if (is_rewinding) sprites.place(art::rewinding, 60, 1);
    for (int32_t index = ceil_to_int(game.past() * 10); index-- > 0;) sprites.place(art::gauge, 4 + 5 * index, 6);
    if (state.spark_life > 0)
        sprites.place_turned(art::spark, state.spark - camera, direction(Angle::from_steps(6 * state.spark_life)));
    if (state.shot_step != Vec2{}) sprites.place_turned(art::shot, state.shot - camera, normalize(state.shot_step));
    sprites.place_turned(art::player, player.position - camera, direction(player.heading));
    for (const Game::Guard& guard : state.guards) {
        const Body body = game.shown(guard.body);
        sprites.place_turned(guard.sees_player ? art::alert_guard : art::guard, body.position - camera,
                             direction(body.heading));
    }
    sprites.hide_the_rest();
    std::atomic_signal_fence(std::memory_order_release);
    frames_drawn = frames_drawn + 1;
}

}  // namespace fixstep::gba
