#pragma once

// Stored snapshots, network play, replays, and finding where two runs part.

#include <fixstep/rollback/clock.hpp>
#include <fixstep/rollback/difference.hpp>
#include <fixstep/rollback/game.hpp>
#include <fixstep/rollback/interpolator.hpp>
#include <fixstep/rollback/recorder.hpp>
#include <fixstep/rollback/replay.hpp>
#include <fixstep/rollback/stored.hpp>
#include <fixstep/rollback/sync_test.hpp>
#include <fixstep/rollback/timeline.hpp>
