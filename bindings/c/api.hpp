// Both interfaces. Here the functions of the C one are marked for export.
#pragma once

#ifdef _WIN32
#define CLEAVE_API __declspec(dllexport)
#else
#define CLEAVE_API __attribute__((visibility("default")))
#endif

#include "cleave/cleave.h"
#include "cleave/cleave.hpp"
