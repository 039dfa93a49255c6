#pragma once

#include <span>

#include <fixstep/move/surroundings.hpp>

#include "move/scenery.hpp"

namespace fixstep {

class HitSink {
public:
    virtual void take(const Hit& hit) = 0;

protected:
    ~HitSink() = default;
};

Hit describe_touch(const Scenery& scenery, const Touch& touch);

/// Gives the touches of a finished move and, if it `may_cross`, what it passed into: by time, with a touch before a
/// crossing, and then by kind and index.
void report_hits(const Scenery& scenery, const Track& track, std::span<const Touch> touches, bool may_cross,
                 HitSink& sink);

/// The same into a caller's buffer. `touches` is the whole array that the slide was given.
Moved report_move(const Scenery& scenery, Offset start, const SlideResult& result, std::span<const Touch> touches,
                  bool may_cross, std::span<Hit> hits);

}  // namespace fixstep
