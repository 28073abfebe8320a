#pragma once
#include <functional>
#include <memory>

#include "app/gui/qt.hpp"
#include "core/base/budget.hpp"

namespace cohort {

/// Runs one job at a time off the UI thread. Declare it after whatever its jobs use, since it waits for them.
class Worker : public QObject {
 public:
  /// What a job returns is then called on the UI thread.
  using Delivery = std::function<void()>;
  using Job = std::function<Delivery(const StopFlag&)>;

  /// The error of a job that was stopped before it had an answer.
  static constexpr const char* stopped = "stopped";

  Worker() { pool_.setMaxThreadCount(1); }
  ~Worker() override {
    abandon();
    pool_.waitForDone();
  }

  /// Abandons any job before it. If the job throws, `onError` gets the message on the UI thread.
  void start(Job job, std::function<void(const std::string&)> onError) {
    abandon();
    const auto stop = current_ = std::make_shared<StopFlag>(false);
    ++active();
    pool_.start([this, stop, job = std::move(job), onError = std::move(onError)] {
      Delivery delivery;
      try {
        if (*stop) throw Interrupted();
        delivery = job(*stop);
      } catch (const Interrupted&) {
        delivery = [onError] { onError(stopped); };
      } catch (const std::exception& error) {
        delivery = [onError, message = std::string(error.what())] { onError(message); };
      }
      QMetaObject::invokeMethod(
          this,
          [this, stop, delivery] {
            if (current_ != stop) return;
            abandon();
            if (delivery) delivery();
          },
          Qt::QueuedConnection);
    });
  }
  /// The job ends early, and still delivers.
  void stop() {
    if (current_) *current_ = true;
  }
  void abandon() {
    stop();
    active() -= current_ != nullptr;
    current_ = nullptr;
  }
  [[nodiscard]] bool isBusy() const { return current_ != nullptr; }
  /// How many workers have yet to deliver.
  static int& active() {
    static int count = 0;
    return count;
  }

 private:
  QThreadPool pool_;
  std::shared_ptr<StopFlag> current_;
};

}  // namespace cohort
