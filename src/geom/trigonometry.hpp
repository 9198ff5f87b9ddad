// Trigonometry that gives the same bits on every system, as the C libraries' does not. It takes only IEEE 754's exact
// operations. A result is off by at most 0.51 of its last place. Angles are in radians.
#pragma once

namespace cleave::detail::inline geom::trig {

// Past a thousand million radians these lose digits.
double sin(double angle);
double cos(double angle);
double tan(double angle);

double atan(double slope);
// With the signs of zero that std::atan2 has. Both must be below 1e290 in size.
double atan2(double y, double x);

// The length of a vector, with no overflow on the way.
double hypot(double x, double y, double z);

}  // namespace cleave::detail::inline geom::trig
