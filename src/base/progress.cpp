#include "base/progress.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline base {
namespace {

constexpr std::uint64_t whole_work = std::uint64_t{1} << 48;

thread_local ProgressScope* current_share = nullptr;

}  // namespace

double Progress::fraction() const {
    return static_cast<double>(done_) / whole_work;
}

ProgressScope::ProgressScope(Progress& progress)
    : outer_(enter(this)), progress_(&progress), size_(whole_work), left_(whole_work) {}

ProgressScope::ProgressScope(double part) : outer_(current_share) {
    if (outer_ == nullptr) return;
    stop_if_cancelled();
    const double bounded = part > 0 ? std::min(part, 1.0) : 0;
    const auto wanted = static_cast<std::uint64_t>(bounded * static_cast<double>(outer_->size_));
    std::uint64_t left = outer_->left_;
    do {
        size_ = std::min(wanted, left);
    } while (!outer_->left_.compare_exchange_weak(left, left - size_));
    left_ = size_;
    progress_ = outer_->progress_;
    enter(this);
}

ProgressScope::ProgressScope(std::size_t part, std::size_t whole)
    : ProgressScope(static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1))) {}

ProgressScope::~ProgressScope() {
    if (progress_ == nullptr) return;
    if (!progress_->is_cancelled_) progress_->done_ += left_;
    enter(outer_);
}

void Progress::report_if_due() {
    if (!reports_here() || is_cancelled_ || std::chrono::steady_clock::now() - last_report_ < between_reports) return;
    // Whatever the report calls is no part of this work.
    ProgressScope* const own = ProgressScope::enter(nullptr);
    try {
        if (const double done = fraction(); done < 1) report_(done);
    } catch (...) {
        report_failure_ = std::current_exception();
        cancel();
    }
    ProgressScope::enter(own);
    last_report_ = std::chrono::steady_clock::now();
}

bool ProgressScope::has_reports() {
    return current_share != nullptr && current_share->progress_->reports_here();
}

void ProgressScope::report_if_due() {
    if (current_share != nullptr) current_share->progress_->report_if_due();
}

void ProgressScope::stop_if_cancelled() {
    report_if_due();
    if (current_share != nullptr && current_share->progress_->is_cancelled_) throw Cancelled();
}

ProgressScope* ProgressScope::current() {
    return current_share;
}

ProgressScope* ProgressScope::enter(ProgressScope* share) {
    return std::exchange(current_share, share);
}

}  // namespace cleave::detail::inline base
