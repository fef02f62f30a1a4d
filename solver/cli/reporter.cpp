#include "cabs/solver/cli/reporter.hpp"

#include <ostream>
#include <system_error>
#include <utility>

namespace cabs::cli {
namespace {

/// Between two writes of the output file. Less loses less to a kill, and takes more from a large run.
constexpr double seconds_between_saves = 0.5;

/// On a terminal, the summary should follow the solution.
constexpr std::chrono::milliseconds patience_before_summary(100);

}  // namespace

Reporter::Reporter(const std::string& program, const Request& request)
    : start_(*request.options.start),
      protocol_(request.json ? json_protocol() : evaluation_protocol()),
      saved_at_(-seconds_between_saves),
      console_(program, request.log_level) {
  if (request.output) output_.emplace(*request.output);
}

template <class Event>
void Reporter::handle(Event event) {
  const std::scoped_lock lock(mutex_);
  if (!concluded_) event();
}

void Reporter::loaded(const std::string& file, const AnyProblem& problem) {
  handle([&] {
    loaded_ = true;
    standing_.bound = problem.trivial_bound();
    console_.loaded(file, problem.describe(), seconds());
  });
}

AnyListener Reporter::listener() {
  const auto on_solution = [this](std::shared_ptr<const AnySolution> best, const Origin& origin) {
    handle([&] {
      standing_.best = std::move(best);
      standing_.summary.work = origin.work;
      print(protocol_->solution(standing_, origin, seconds()));
      console_.found(standing_, origin, seconds());
    });
  };
  const auto on_bound = [this](Wide bound, const Origin& origin) {
    handle([&] {
      standing_.bound = bound;
      standing_.summary.work = origin.work;
      print(protocol_->bound(standing_, origin, seconds()));
      console_.found(standing_, origin, seconds());
    });
  };
  const auto on_pass = [this](const PassReport& pass, const Origin& origin) {
    handle([&] {
      standing_.pass = pass.number;
      print(protocol_->pass(standing_, pass, origin, seconds()));
      console_.passed(pass, origin, seconds());
    });
  };
  const auto on_end = [this](const Summary& summary) { handle([&] { standing_.summary = summary; }); };
  return {on_solution, on_bound, on_pass, on_end};
}

void Reporter::failed(const std::exception_ptr& failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = failure;
}

std::exception_ptr Reporter::failure() const {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

void Reporter::refresh() {
  std::shared_ptr<const AnySolution> best;
  handle([&] {
    print({});
    console_.draw_live_line(standing_, seconds());
    best = standing_.best;
  });
  if (output_ && output_->is_replaceable() && seconds() >= saved_at_ + seconds_between_saves) save(best);
}

Status Reporter::conclude(std::optional<Ending> ending) {
  handle([&] { concluded_ = true; });
  console_.clear_live_line();
  if (!loaded_ && failure()) return Status::unknown;
  if (output_) save(standing_.best);

  const std::scoped_lock lock(mutex_);
  Summary& summary = standing_.summary;
  if (standing_.best)
    summary.status = standing_.bound == standing_.best->cost() ? Status::optimal : Status::feasible;
  if (summary.status == Status::infeasible) standing_.bound.reset();
  if (summary.status == Status::optimal || summary.status == Status::infeasible) {
    summary.ending = Ending::proof;
  } else {
    summary.ending = failure_ ? Ending::failure : ending.value_or(summary.ending);
  }
  print(protocol_->result(standing_, seconds()), patience_before_summary);
  console_.summarise(standing_, seconds());
  return summary.status;
}

bool Reporter::flush(std::chrono::milliseconds patience) {
  const std::scoped_lock lock(mutex_);
  return print({}, patience);
}

bool Reporter::print(const std::string& text, std::chrono::milliseconds patience) {
  console_.clear_live_line();
  try {
    backlog_.add(text);
    return backlog_.flush(patience);
  } catch (const std::system_error&) {
    if (!failure_) failure_ = std::current_exception();
    return true;
  }
}

void Reporter::save(const std::shared_ptr<const AnySolution>& best) {
  if (best == saved_) return;
  saved_at_ = seconds();
  try {
    output_->write([&](std::ostream& file) { file << best->file_text(); });
    saved_ = best;
  } catch (const std::system_error&) {
    failed(std::current_exception());
  }
}

double Reporter::seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

}  // namespace cabs::cli
