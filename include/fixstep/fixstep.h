// All of the core, for C99 and for bindings. docs/c.md is the guide, and c/base.h has the rules that every call keeps.

#ifndef FIXSTEP_H
#define FIXSTEP_H

#include <fixstep/c/baked.h>
#include <fixstep/c/base.h>
#include <fixstep/c/batch.h>
#include <fixstep/c/behaviours.h>
#include <fixstep/c/bodies.h>
#include <fixstep/c/bulk.h>
#include <fixstep/c/characters.h>
#include <fixstep/c/collide.h>
#include <fixstep/c/contacts.h>
#include <fixstep/c/frames.h>
#include <fixstep/c/game.h>
#include <fixstep/c/level.h>
#include <fixstep/c/math.h>
#include <fixstep/c/move.h>
#include <fixstep/c/navigate.h>
#include <fixstep/c/orders.h>
#include <fixstep/c/queries.h>
#include <fixstep/c/random.h>
#include <fixstep/c/replay.h>
#include <fixstep/c/sensors.h>
#include <fixstep/c/steer.h>
#include <fixstep/c/stored.h>
#include <fixstep/c/timeline.h>
#include <fixstep/c/world.h>

#endif
