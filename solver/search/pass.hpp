#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "cabs/solver/search/brief_mutex.hpp"
#include "cabs/solver/search/lane.hpp"

namespace cabs {

enum class PassState {
  running,    ///< the slice is over, and the pass is not
  starved,    ///< the remaining nodes are in other threads' hands
  ended,      ///< told to exactly one thread, which then calls `finish`
  abandoned,  ///< the tree has given up
};

/// One pass at a time over a tree, by any number of threads.
///
/// A thread borrows a lane for a slice, and takes the lock only when the lane runs dry. Every node that
/// matters is open, in a lane or in a frontier. Costs never fall along a path, so the least cost that a
/// lane held when it last took the lock covers all that it holds now. That makes `least` a certified bound.
template <Tree T>
class Pass {
 public:
  using Cost = typename T::Cost;
  using Entries = std::vector<EntryOf<T>>;
  using TreeSlice = Slice<Cost, typename T::Solution>;

  struct Result {
    Frontier<T> frontier;
    std::uint64_t expanded = 0;
    bool out_of_memory = false;
  };

  explicit Pass(const T& tree) : tree_(tree) {}

  /// Starts a pass from the root. `room` is how many nodes it may hold.
  void begin(std::unique_ptr<OpenNodes<T>> open, Policy policy, std::size_t room) {
    const std::scoped_lock lock(mutex_);
    open_ = std::move(open);
    needs_root_ = true;
    closed_portion_ = 0;
    reset(policy, room);
  }

  /// Starts a pass from discarded nodes. With a null `open`, the order and its closed table stay.
  void resume(Entries nodes, std::unique_ptr<OpenNodes<T>> open, Policy policy, std::size_t room,
              TreeSlice& slice) {
    const std::scoped_lock lock(mutex_);
    if (open) open_ = std::move(open);
    reset(policy, room);
    slice.spend(resume_ticks * nodes.size());
    std::erase_if(nodes, [&](auto& entry) {
      if (entry.cost >= slice.upper()) {
        closed_portion_ += entry.portion;
        return true;
      }
      const auto reason = rule_against(entry, policy_.rules);
      if (reason) frontier_.discard(std::move(entry), *reason);
      return reason.has_value();
    });
    // Between passes, no lane is using its scratch.
    open_->seed(nodes, context(seats_.front().lane, frontier_, slice));
  }

  /// Expands nodes until the slice is over or there are none for this thread.
  PassState run(TreeSlice& slice) {
    std::unique_lock lock(mutex_);
    Seat& seat = borrow_seat();
    PassState state = PassState::running;
    while ((state = supply(seat, lock, slice)) == PassState::running && !seat.lane.stack.empty()) {
      seat.least = seat.lane.least();
      seat.has_nodes = true;
      const Policy policy = policy_;
      const std::size_t report_at =
          seat.kept + std::clamp<std::size_t>(room_ / 16, 1, longest_report_interval);
      lock.unlock();
      const bool abandoned = !expand(seat.lane, policy, report_at, slice);
      lock.lock();
      if (abandoned) phase_ = Phase::abandoned;
      settle(seat, slice);
      if (slice.over() && !abandoned) break;
    }
    seat.in_use = false;
    return state;
  }

  /// What the pass that has ended left behind.
  Result finish() {
    const std::scoped_lock lock(mutex_);
    Result result = {std::move(frontier_), 0, out_of_memory_};
    for (Seat& seat : seats_) {
      result.frontier.absorb(std::move(seat.lane.frontier));
      result.expanded += std::exchange(seat.lane.expanded, 0);
    }
    return result;
  }

  /// No solution that beats the incumbent costs less.
  Cost least() const {
    const std::scoped_lock lock(mutex_);
    if (phase_ != Phase::running || needs_root_) return root_cost_;
    Cost least = std::min(open_->least(), frontier_.least());
    for (const Seat& seat : seats_) least = std::min(least, seat.least);
    return std::max(least, root_cost_);
  }

  /// An estimate, after Knuth (1975), of how much of the tree needs no more work.
  double closed_portion() const {
    const std::scoped_lock lock(mutex_);
    return closed_portion_;
  }

 private:
  enum class Phase { running, between, abandoned };

  /// A lane, and what other threads may know of it under the lock.
  struct alignas(64) Seat {
    explicit Seat(const T& tree) : lane(tree) {}

    Lane<T> lane;
    Cost least = infinite<Cost>;
    std::size_t kept = 0;
    bool has_nodes = false;
    bool in_use = false;
  };

  static constexpr Ticks lock_ticks = 30;
  static constexpr Ticks resume_ticks = 15;
  /// Discarded nodes between two checks of the memory.
  static constexpr std::size_t longest_report_interval = 4096;
  /// How often a thread without nodes yields, about 0.2 ms in all, before it leaves for other work.
  static constexpr int patience = 500;

  void reset(Policy policy, std::size_t room) {
    policy_ = policy;
    policy_.dives = open_->dives();
    room_ = room;
    out_of_memory_ = false;
    phase_ = Phase::running;
    frontier_ = Frontier<T>(policy.keep_discarded);
    for (Seat& seat : seats_) {
      seat.lane.frontier = frontier_for_lane();
      seat.least = infinite<Cost>;
      seat.kept = 0;
    }
    ++news_;
  }

  Frontier<T> frontier_for_lane() const { return Frontier<T>(policy_.keep_discarded); }

  /// An order discards into the pass's frontier under the lock, and into the lane's without it.
  /// The rules change only between passes, so any thread that holds nodes may read them.
  PassContext<T> context(Lane<T>& lane, Frontier<T>& frontier, TreeSlice& slice) const {
    return {tree_, policy_.rules.width, slice.upper(), frontier, slice, lane.scratch};
  }

  Seat& borrow_seat() {
    auto seat = std::ranges::find_if(seats_, [](const Seat& s) { return !s.in_use && s.has_nodes; });
    if (seat == seats_.end()) seat = std::ranges::find(seats_, false, &Seat::in_use);
    if (seat == seats_.end()) {
      seats_.emplace_back(tree_).lane.frontier = frontier_for_lane();
      seat = std::prev(seats_.end());
    }
    seat->in_use = true;
    return *seat;
  }

  /// Gives the lane nodes, or says why not. It stays empty, though the pass is running, where the slice is
  /// over or an idle lane has nodes: the next slice borrows that one.
  PassState supply(Seat& seat, std::unique_lock<BriefMutex>& lock, TreeSlice& slice) {
    while (phase_ != Phase::abandoned) {
      if (phase_ == Phase::running) {
        if (fill(seat, slice)) return PassState::running;
        if (do_chore(seat, lock, slice)) {
          if (slice.over()) return PassState::running;
          continue;
        }
        if (std::ranges::none_of(seats_, &Seat::has_nodes)) {
          if (out_of_memory_) open_->spill(frontier_);
          if (open_->advance(context(seat.lane, frontier_, slice))) {
            ++news_;
            continue;
          }
          phase_ = Phase::between;
          return PassState::ended;
        }
        if (std::ranges::any_of(seats_, [](const Seat& s) { return s.has_nodes && !s.in_use; })) {
          return PassState::running;
        }
        hungry_.store(policy_.dives, std::memory_order_relaxed);
      }
      if (!await_news(lock, slice)) return PassState::starved;
    }
    return PassState::abandoned;
  }

  bool fill(Seat& seat, TreeSlice& slice) {
    Entries& stack = seat.lane.stack;
    if (std::exchange(needs_root_, false)) {
      Entries root;
      root.push_back(seat.lane.root());
      open_->seed(root, context(seat.lane, frontier_, slice));
    }
    out_of_memory_ = out_of_memory_ || open_->table_is_full() || nodes_held() > room_;
    if (out_of_memory_) {
      frontier_.discard_all(stack, Reason::memory);
      seat.has_nodes = false;
    } else if (stack.empty()) {
      open_->take(stack, seats_.size());
    }
    return !stack.empty();
  }

  bool do_chore(Seat& seat, std::unique_lock<BriefMutex>& lock, TreeSlice& slice) {
    const auto chore = out_of_memory_ ? std::nullopt : open_->claim_chore();
    if (!chore) return false;
    seat.has_nodes = true;
    const PassContext<T> own = context(seat.lane, seat.lane.frontier, slice);
    lock.unlock();
    open_->do_chore(*chore, own);
    lock.lock();
    settle(seat, slice);
    return true;
  }

  std::size_t nodes_held() const {
    std::size_t nodes = open_->size() + frontier_.kept();
    for (const Seat& seat : seats_) nodes += seat.kept;
    return nodes;
  }

  bool await_news(std::unique_lock<BriefMutex>& lock, const Meter& meter) {
    const unsigned seen = news_;
    lock.unlock();
    for (int tries = 0; tries < patience && news_ == seen && !meter.stopped(); ++tries)
      std::this_thread::yield();
    lock.lock();
    return news_ != seen;
  }

  /// The hot loop. False where the tree gives up.
  bool expand(Lane<T>& lane, const Policy& policy, std::size_t report_at, TreeSlice& slice) {
    const Intake<Cost>& intake = open_->intake;
    do {
      if (lane.expand(policy, intake, slice) == Lane<T>::State::abandoned) return false;
      if (lane.stack.size() > policy.tallest_stack) lane.shed();
      if (lane.outbox.size() >= intake.parcel)
        open_->deliver(lane.outbox, context(lane, lane.frontier, slice));
    } while (!lane.stack.empty() && !slice.over() && lane.frontier.kept() < report_at && !owes_a_node(lane));
    open_->deliver(lane.outbox, context(lane, lane.frontier, slice));
    return true;
  }

  bool owes_a_node(const Lane<T>& lane) const {
    return lane.stack.size() > 1 && hungry_.load(std::memory_order_relaxed);
  }

  /// Hands the lane's results to the pass. A hungry thread gets its shallowest node, the largest subtree.
  void settle(Seat& seat, TreeSlice& slice) {
    Lane<T>& lane = seat.lane;
    if (policy_.dives && owes_a_node(lane)) {
      lane.outbox.push_back(std::move(lane.stack.front()));
      lane.stack.erase(lane.stack.begin());
      hungry_.store(false, std::memory_order_relaxed);
    }
    if (!lane.outbox.empty()) {
      open_->add(lane.outbox, context(lane, frontier_, slice));
      ++news_;
    }
    root_cost_ = std::max(root_cost_, lane.root_cost);
    seat.least = lane.least();
    seat.kept = lane.frontier.kept();
    seat.has_nodes = !lane.stack.empty();
    closed_portion_ += std::exchange(lane.closed_portion, 0);
    slice.spend(lock_ticks + lane.stack.size());
  }

  const T& tree_;
  mutable BriefMutex mutex_;
  std::deque<Seat> seats_;
  std::unique_ptr<OpenNodes<T>> open_;
  Frontier<T> frontier_;  ///< what was discarded outside the lanes
  Policy policy_;
  Cost root_cost_ = no_bound<Cost>;  ///< holds in every pass, and after the tree has given up
  std::size_t room_ = 0;
  double closed_portion_ = 0;
  Phase phase_ = Phase::between;
  bool needs_root_ = false;
  bool out_of_memory_ = false;
  std::atomic<unsigned> news_ = 0;  ///< moves on whenever there may be new nodes to take
  alignas(64) std::atomic<bool> hungry_ = false;
};

}  // namespace cabs
