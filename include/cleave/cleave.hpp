// The whole of cleave's public interface. docs/library.md is its manual.
//
// Every call throws only Error, or what your own progress function throws. None prints or exits, and only `run` writes
// files. Any call may run on any thread, beside any other. Later versions add fields only at the end of a struct, with
// defaults that keep today's behaviour, so name the fields that you set: {.minisegs = true}.
#pragma once

#include "cleave/art.hpp"
#include "cleave/check.hpp"
#include "cleave/command.hpp"
#include "cleave/control.hpp"
#include "cleave/convert.hpp"
#include "cleave/laser.hpp"
#include "cleave/map.hpp"
#include "cleave/mesh.hpp"
#include "cleave/nodes.hpp"
#include "cleave/render.hpp"
#include "cleave/route.hpp"
