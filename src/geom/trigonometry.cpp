// The sums and products without error are from Dekker, "A floating-point technique for extending the available
// precision", 1971.
#include "geom/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace cleave::detail::inline geom::trig {
namespace {

// A number of about 100 bits: the nearest double, and what that lacks.
struct Long {
    double high = 0, low = 0;
};

constexpr Long exact_sum(double a, double b) {
    const double sum = a + b, part_of_b = sum - a;
    return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

// Into two of 26 bits.
constexpr Long halves(double a) {
    const double scaled = a * ((1 << 27) + 1), high = scaled - (scaled - a);
    return {high, a - high};
}

constexpr Long exact_product(double a, double b) {
    const Long x = halves(a), y = halves(b);
    const double product = a * b;
    return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

constexpr Long negated(Long a) {
    return {-a.high, -a.low};
}

constexpr Long plus(Long a, Long b) {
    const Long sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr Long times(Long a, Long b) {
    const Long product = exact_product(a.high, b.high);
    return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

constexpr Long over(Long a, Long b) {
    const double guess = a.high / b.high;
    const Long back = exact_product(guess, b.high);
    return exact_sum(guess, ((a.high - back.high) - back.low + a.low - guess * b.low) / b.high);
}

constexpr Long quarter_turn = {1.5707963267948966, 6.123233995736766e-17};
constexpr double quarter_turn_rest = -1.4973849048591698e-33;

// Taylor's, in powers of the angle's square: 1/first!, -1/(first + 2)!, and so on. Ten are enough up to 45 degrees.
using Series = std::array<Long, 10>;
constexpr Series series_from(int first) {
    Series terms{Long{1}};
    for (std::size_t i = 1; i < terms.size(); ++i) {
        const double n = first + 2 * static_cast<double>(i);
        terms[i] = over(terms[i - 1], {-n * (n - 1)});
    }
    return terms;
}
constexpr Series cosine_series = series_from(0), sine_series = series_from(1);

Long sum_of(const Series& terms, Long square) {
    constexpr std::size_t long_terms = 3;  // the others are too small for their rounding to show
    double tail = 0;
    for (std::size_t i = terms.size(); i-- > long_terms;) tail = tail * square.high + terms[i].high;
    Long sum{tail};
    for (std::size_t i = long_terms; i-- > 0;) sum = plus(terms[i], times(sum, square));
    return sum;
}

// Whole quarter turns, and at most 45 degrees either way.
struct Reduced {
    int quarters = 0;
    Long rest;
};

Reduced reduced(double angle) {
    if (!std::isfinite(angle)) return {0, {std::numeric_limits<double>::quiet_NaN()}};
    if (std::abs(angle) > 1e9) angle = std::fmod(angle, 4 * quarter_turn.high);
    const int quarters = static_cast<int>(angle / quarter_turn.high + std::copysign(0.5, angle));
    const double back = -quarters;
    const Long near = plus({angle}, exact_product(back, quarter_turn.high));
    return {quarters, plus(plus(near, exact_product(back, quarter_turn.low)), {back * quarter_turn_rest})};
}

Long sine_of(int quarters, Long rest) {
    const Long square = times(rest, rest);
    const Long size = (quarters & 1) != 0 ? sum_of(cosine_series, square) : times(rest, sum_of(sine_series, square));
    return (quarters & 2) != 0 ? negated(size) : size;
}

double rounded(Long a) {
    return a.high + a.low;
}

// The angles whose slopes are 0, 1/8, 2/8 and so on.
constexpr std::array<Long, 9> angles_of_eighths = {{
    {0.0, 0.0},
    {0.12435499454676144, -3.1253241424539383e-18},
    {0.24497866312686414, 1.0698755618734451e-17},
    {0.35877067027057225, -2.4623815582638635e-17},
    {0.4636476090008061, 2.2698777452961687e-17},
    {0.5585993153435624, -5.4556305485916264e-18},
    {0.6435011087932844, 1.5834785051444286e-17},
    {0.7188299996216245, -2.1478388444456983e-17},
    {0.7853981633974483, 3.061616997868383e-17},
}};

// For 0 <= rise <= run. The direction is turned back by the nearest of those angles, which leaves a short series.
Long shallow_angle(double rise, double run) {
    if (rise == 0) return {};
    const auto eighths = static_cast<std::size_t>(16 * (rise / run) + 1) / 2;
    const double known = static_cast<double>(eighths) / 8;
    const Long slope = over(plus({rise}, exact_product(-known, run)), plus({run}, exact_product(known, rise)));
    const double square = slope.high * slope.high;
    double tail = 0;
    for (int power = 17; power > 1; power -= 2) tail = square * (1.0 / power - tail);
    return plus(angles_of_eighths[eighths], {slope.high, slope.low - slope.high * tail});
}

}  // namespace

double sin(double angle) {
    if (angle == 0) return angle;  // with its sign
    const auto [quarters, rest] = reduced(angle);
    return rounded(sine_of(quarters, rest));
}

double cos(double angle) {
    const auto [quarters, rest] = reduced(angle);
    return rounded(sine_of(quarters + 1, rest));
}

double tan(double angle) {
    if (angle == 0) return angle;
    const auto [quarters, rest] = reduced(angle);
    return over(sine_of(quarters, rest), sine_of(quarters + 1, rest)).high;
}

double atan(double slope) {
    constexpr double as_good_as_upright = 1e20;
    return atan2(std::clamp(slope, -as_good_as_upright, as_good_as_upright), 1);
}

double atan2(double y, double x) {
    if (!std::isfinite(x) || !std::isfinite(y)) return std::numeric_limits<double>::quiet_NaN();
    const double rise = std::abs(y), run = std::abs(x);
    Long angle = rise <= run ? shallow_angle(rise, run) : plus(quarter_turn, negated(shallow_angle(run, rise)));
    if (std::signbit(x)) angle = plus(plus(quarter_turn, quarter_turn), negated(angle));
    return std::copysign(angle.high, y);
}

double hypot(double x, double y, double z) {
    const double scale = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (scale == 0) return 0;
    const auto squared = [scale](double part) { return (part / scale) * (part / scale); };
    return scale * std::sqrt(squared(x) + squared(y) + squared(z));
}

}  // namespace cleave::detail::inline geom::trig
