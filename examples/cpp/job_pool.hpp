// An engine's own threads, which run voxrt's jobs. Only the caller's thread touches the world.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "voxrt.hpp"

class JobPool {
  public:
    explicit JobPool(unsigned threads) {
        while (workers_.size() < threads) {
            workers_.emplace_back([this, runner = vxr::make<vxr_runner>(vxr_runner_new)] {
                for (Task task; (task = next()).valid();) task(runner.get());
            });
        }
    }

    ~JobPool() {
        {
            std::lock_guard lock(mutex_);
            is_closing_ = true;
        }
        wake_.notify_all();
        for (auto &worker : workers_) worker.join();
    }

    // Gives the job back once it has been run.
    std::future<vxr::Owner<vxr_job>> run(vxr::Owner<vxr_job> job) {
        Task task([job = std::move(job)](vxr_runner *runner) mutable {
            vxr::check(vxr_runner_run(runner, job.get()));
            return std::move(job);
        });
        auto done = task.get_future();
        std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
        wake_.notify_one();
        return done;
    }

  private:
    using Task = std::packaged_task<vxr::Owner<vxr_job>(vxr_runner *)>;

    Task next() {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return is_closing_ || !tasks_.empty(); });
        if (tasks_.empty()) return {};
        Task task = std::move(tasks_.front());
        tasks_.pop_front();
        return task;
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Task> tasks_;
    bool is_closing_ = false;
    std::vector<std::thread> workers_;
};
