#pragma once

/// \file
/// Work that is done on a pool of threads, and handed back in order on the caller's.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <hooke/core/scalar.hpp>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace hooke::detail {

/// Calls `work(i, cancelled)` for i from 0 to `count` − 1, and `deliver(result)` with each result
/// in that order, until it returns false. Only a few results a thread are ever waiting. An
/// exception from either reaches the caller. With one thread, none is started.
template <class Work, class Deliver>
bool in_order(Index count, int threads, const Work& work, const Deliver& deliver) {
  std::atomic<bool> cancelled = false;
  if (threads == 0) threads = static_cast<int>(std::thread::hardware_concurrency());
  if (std::min<Index>(threads, count) <= 1) {
    for (Index i = 0; i < count; ++i) {
      if (!deliver(work(i, cancelled))) return false;
    }
    return true;
  }

  struct Slot {
    std::optional<decltype(work(Index{}, cancelled))> result;
    std::exception_ptr error;
  };
  const Index window = Index{8} * threads;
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
      Slot done;
      try {
        done.result.emplace(work(i, cancelled));
      } catch (...) {
        done.error = std::current_exception();
      }
      lock.lock();
      slot(i) = std::move(done);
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
      changed.wait(lock, [&] { return slot(i).result || slot(i).error; });
      Slot done = std::exchange(slot(i), {});
      ++delivered;
      lock.unlock();
      changed.notify_all();
      if (done.error) std::rethrow_exception(done.error);
      wanted = deliver(std::move(*done.result));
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

}  // namespace hooke::detail
