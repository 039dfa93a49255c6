#pragma once

#include <utility>

#include "world/engine.hpp"

namespace fixstep {

/// While it lasts, the world's recorder hears nothing.
class Unheard {
public:
    explicit Unheard(World& world) : engine_(world.engine()), journal_(std::exchange(engine_.journal, nullptr)) {}
    Unheard(const Unheard&) = delete;
    Unheard& operator=(const Unheard&) = delete;
    ~Unheard() { engine_.journal = journal_; }

private:
    Engine& engine_;
    Journal* journal_;
};

}  // namespace fixstep
