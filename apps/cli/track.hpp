#pragma once

// A few values over time, kept as the fewest straight lines that a greedy search finds within a tolerance. A body
// that walks straight or stands costs almost nothing, and a bounce stays sharp. ports/web/src/recording/track.ts reads
// it.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include <fixstep/base/integer.hpp>

namespace fixstep::cli {

/// Seven bits to a byte, low bits first.
inline void append_number(std::string& bytes, uint64_t value) {
    for (; value >= 128; value >>= 7) bytes += static_cast<char>(value | 128);
    bytes += static_cast<char>(value);
}

template <size_t Channels>
class Track {
public:
    using Values = std::array<int64_t, Channels>;

    /// Values are stored in steps of `2^shift`, and lines may miss them by `tolerance` steps.
    Track(int shift, int tolerance) : shift_(shift), tolerance_(tolerance) {}

    void add(int64_t tick, Values values) {
        for (int64_t& value : values) value = shift_ == 0 ? value : shift_rounded(value, shift_);
        add_steps({tick, values});
    }

    /// Doubles the step, for what is stored and for what follows.
    void coarsen() {
        close_line();
        Track coarse(shift_ + 1, tolerance_);
        Predictor decoded;
        for (const char* at = bytes_.data(); decoded.count < written_.count;) {
            Key key = decoded.guess(decoded.last.tick + static_cast<int64_t>(read_number(at)));
            for (int64_t& value : key.values) {
                const auto folded = static_cast<int64_t>(read_number(at));
                value += folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
            }
            decoded.push(key);
            for (int64_t& value : key.values) value = shift_rounded(value, 1);
            coarse.add_steps(key);
        }
        *this = std::move(coarse);
    }

    [[nodiscard]] size_t size() const { return bytes_.size(); }

    /// The step, the number of keys, then for each its distance in ticks and the predictor's miss in each channel.
    void append_to(std::string& bytes) {
        close_line();
        append_number(bytes, uint64_t{1} << shift_);
        append_number(bytes, written_.count);
        bytes += bytes_;
    }

private:
    struct Key {
        int64_t tick = 0;
        Values values{};
    };

    /// Guesses that the last line carries straight on, in the same doubles as the reader.
    struct Predictor {
        Key before, last;
        uint64_t count = 0;

        [[nodiscard]] Key guess(int64_t tick) const {
            Key key{tick, last.values};
            for (size_t channel = 0; count >= 2 && channel < Channels; ++channel) {
                const auto change = static_cast<double>(last.values[channel] - before.values[channel]);
                key.values[channel] += static_cast<int64_t>(change * static_cast<double>(tick - last.tick) /
                                                            static_cast<double>(last.tick - before.tick));
            }
            return key;
        }

        void push(const Key& key) {
            before = last;
            last = key;
            ++count;
        }
    };

    /// The slopes from the last key that pass near enough to every sample since.
    struct Slopes {
        double least = -std::numeric_limits<double>::infinity();
        double most = std::numeric_limits<double>::infinity();
    };

    static uint64_t read_number(const char*& at) {
        uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            const uint64_t byte = static_cast<unsigned char>(*at++);
            value |= (byte & 127) << shift;
            if (byte < 128) return value;
        }
    }

    void add_steps(const Key& sample) {
        if (written_.count == 0) {
            write(sample);
        } else if (!extend_line(sample)) {
            close_line();
            extend_line(sample);
        }
        latest_ = sample;
    }

    bool extend_line(const Key& sample) {
        const double per_tick = 1 / static_cast<double>(sample.tick - written_.last.tick);
        for (size_t channel = 0; channel < Channels; ++channel) {
            Slopes& slopes = slopes_[channel];
            const double slope = static_cast<double>(sample.values[channel] - written_.last.values[channel]) * per_tick;
            if (slope < slopes.least || slope > slopes.most) return false;
            slopes.least = std::max(slopes.least, slope - tolerance_ * per_tick);
            slopes.most = std::min(slopes.most, slope + tolerance_ * per_tick);
        }
        return true;
    }

    void close_line() {
        if (latest_.tick > written_.last.tick) write(latest_);
    }

    void write(const Key& key) {
        append_number(bytes_, static_cast<uint64_t>(key.tick - written_.last.tick));
        const Key guess = written_.guess(key.tick);
        for (size_t channel = 0; channel < Channels; ++channel) {
            const int64_t miss = key.values[channel] - guess.values[channel];
            append_number(bytes_, 2 * magnitude(miss) - (miss < 0 ? 1 : 0));
        }
        written_.push(key);
        slopes_ = {};
    }

    int shift_;
    int tolerance_;
    std::string bytes_;
    Predictor written_;
    Key latest_;
    std::array<Slopes, Channels> slopes_{};
};

}  // namespace fixstep::cli
