#pragma once
#include "app/gui/session.hpp"
#include "app/runner/evidence.hpp"
#include "core/insight/rules.hpp"

namespace cohort {

/// Works out, off the UI thread, all that there is to say about the selected cell.
class Inspector : public QObject {
  Q_OBJECT

 public:
  /// What the results alone tell.
  struct Context {
    std::shared_ptr<const Results> results;
    Cell cell;
    Explanation rules;
    Indices nearest;
    std::optional<uint32_t> source;
    SourcePosition position;
    std::string sourceLine;
  };
  /// Derived again from today's sources.
  struct Evidence {
    std::shared_ptr<const Inspection> inspection;
    std::shared_ptr<const TraceView> trace;
    std::vector<std::string> invariant;
    size_t clauses = 0;
    std::string remark;  // why there is neither
  };

  explicit Inspector(Session& session);

  /// Null if nothing is selected. Just after a selection it is still about the one before.
  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }
  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  /// Replays the trace on one of the context's nearest variants, or on none.
  void compareWith(std::optional<size_t> neighbour);
  [[nodiscard]] std::optional<size_t> neighbour() const { return neighbour_; }

 Q_SIGNALS:
  void contextChanged();
  void evidenceChanged();

 private:
  void findContext();
  void findEvidence();
  void publish(Evidence evidence);

  Session& session_;
  std::shared_ptr<const Context> context_;
  Evidence evidence_;
  std::optional<size_t> neighbour_ = 0;
  /// What the evidence is for. A run that fills in other cells leaves it alone.
  std::tuple<std::shared_ptr<const Space>, std::string, uint32_t, Mark, bool, bool, std::string> subject_;
  Worker contextWorker_;
  Worker evidenceWorker_;
};

}  // namespace cohort
