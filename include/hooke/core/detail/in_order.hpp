#pragma once

/// \file
/// Work that is done on a pool of threads, and handed back in order on the caller's.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <hooke/core/scalar.hpp>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace hooke::detail {

/// The part of `in_order` that does not depend on the type of a result, and is compiled once.
/// `work(i, cancelled)` begins only after `deliver(i - window)` has returned.
inline bool in_window(Index count, int threads, Index window,
                      const std::function<void(Index, const std::atomic<bool>&)>& work,
                      const std::function<bool(Index)>& deliver) {
  std::atomic<bool> cancelled = false;
  if (std::min<Index>(threads, count) <= 1) {
    for (Index i = 0; i < count; ++i) {
      work(i, cancelled);
      if (!deliver(i)) return false;
    }
    return true;
  }

  struct Slot {
    bool done = false;
    std::exception_ptr error;
  };
  std::vector<Slot> slots(static_cast<std::size_t>(window));
  const auto slot = [&](Index i) -> Slot& { return slots[static_cast<std::size_t>(i % window)]; };
  std::mutex mutex;
  std::condition_variable changed;
  Index started = 0;
  Index delivered = 0;

  const auto worker = [&] {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [&] { return cancelled || started < delivered + window; });
      if (cancelled || started == count) return;
      const Index i = started++;
      lock.unlock();
      std::exception_ptr error;
      try {
        work(i, cancelled);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      slot(i) = {true, error};
      changed.notify_all();
    }
  };

  std::vector<std::thread> pool;
  std::exception_ptr error;
  bool wanted = true;
  try {
    while (std::ssize(pool) < std::min<Index>(threads, count)) pool.emplace_back(worker);
    for (Index i = 0; i < count && wanted; ++i) {
      std::unique_lock lock(mutex);
      delivered = i;
      changed.notify_all();
      changed.wait(lock, [&] { return slot(i).done; });
      const Slot ended = std::exchange(slot(i), {});
      lock.unlock();
      if (ended.error) std::rethrow_exception(ended.error);
      wanted = deliver(i);
    }
  } catch (...) {
    error = std::current_exception();
  }
  {
    const std::scoped_lock lock(mutex);
    cancelled = true;
  }
  changed.notify_all();
  for (std::thread& thread : pool) thread.join();
  if (error) std::rethrow_exception(error);
  return wanted;
}

/// Calls `work(i, cancelled)` for i from 0 to `count` − 1, and `deliver(result)` with each result
/// in that order, until it returns false. Only a few results a thread are ever waiting. An
/// exception from either reaches the caller. With one thread, none is started.
template <class Work, class Deliver>
bool in_order(Index count, int threads, const Work& work, const Deliver& deliver) {
  using Result = std::invoke_result_t<Work, Index, const std::atomic<bool>&>;
  if (threads == 0) threads = static_cast<int>(std::thread::hardware_concurrency());
  const Index window = threads > 1 ? Index{8} * threads : 1;
  std::vector<std::unique_ptr<Result>> results(static_cast<std::size_t>(window));
  const auto place = [&](Index i) { return static_cast<std::size_t>(i % window); };
  return in_window(
      count, threads, window,
      [&](Index i, const std::atomic<bool>& cancelled) {
        results[place(i)] = std::make_unique<Result>(work(i, cancelled));
      },
      [&](Index i) { return deliver(std::move(*std::exchange(results[place(i)], nullptr))); });
}

}  // namespace hooke::detail
