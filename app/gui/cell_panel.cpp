#include <fmt/core.h>

#include "app/gui/panels.hpp"
#include "app/report/text.hpp"
#include "app/report/wording.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

constexpr const char* codeStyle = R"(font-size:11px;font-family:"DejaVu Sans Mono",monospace)";

QString coloured(const QString& html, Ink ink) {
  return "<span style='color:" + colour(ink).name() + "'>" + html + "</span>";
}
QString linked(const QString& target, std::string_view text) {
  return "<a href='" + target + "' style='text-decoration:none'>" + asRichText(text) + "</a>";
}
QString paragraph(const QString& html) { return "<p style='margin:3px 0'>" + html + "</p>"; }
QString heading(std::string_view text) {
  return "<p style='margin:14px 0 3px 0;font-weight:600'>" + coloured(asRichText(text), Ink::Muted) + "</p>";
}

/// Each line hangs, so that it is clear where the next one starts.
QString code(const std::vector<std::string>& lines) {
  QString html;
  for (const std::string& line : lines)
    html +=
        QString("<p style='margin:2px 0 2px 20px;text-indent:-20px;") + codeStyle + "'>" + asRichText(line) + "</p>";
  return html;
}

std::string depthOf(const PairResult& result, const Outcome& outcome, bool countsSteps) {
  switch (result.verdict) {
    case Verdict::Fails:
    case Verdict::Covered: return countsSteps ? fmt::format("in step {}", result.depth) : "";
    case Verdict::Unknown: return countsSteps ? "clear for " + counted(result.depth, "step") : "";
    case Verdict::Vacuous: return vacuityOf(result, outcome);
    case Verdict::Error: return {};
    default: return "for runs of any length";
  }
}

std::string timeOf(double seconds) {
  return seconds >= 1      ? fmt::format("{:.1f} s", seconds)
         : seconds >= 1e-3 ? fmt::format("{:.0f} ms", seconds * 1e3)
                           : "under 1 ms";
}

class CellPanel final : public Panel {
 public:
  CellPanel(Session& session, Inspector& inspector) : Panel(session, "cellPanel"), inspector_(inspector) {
    text_->setFrameShape(QFrame::NoFrame);
    text_->setOpenLinks(false);
    text_->document()->setDocumentMargin(12);
    column->addWidget(text_);
    setMinimumWidth(240);
    connect(&inspector, &Inspector::contextChanged, this, &Panel::invalidate);
    connect(&inspector, &Inspector::evidenceChanged, this, &Panel::invalidate);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(link); });
  }

 private:
  void resizeEvent(QResizeEvent* /*event*/) override { invalidate(); }

  void refresh() override {
    const auto before = std::exchange(context_, inspector_.context());
    const QString html =
        context_ ? verdict() + place() + variant() + origin() + neighbours() + rules() + evidence()
                 : paragraph(coloured("Select a cell to see its verdict, where the answer came from, and the evidence.",
                                      Ink::Muted));
    if (std::exchange(html_, html) == html) return;
    const int scrolled = text_->verticalScrollBar()->value();
    text_->setHtml(html);
    if (before && context_ && before->cell.row == context_->cell.row) text_->verticalScrollBar()->setValue(scrolled);
  }

  void follow(const QUrl& link) {
    if (!context_ || !isCurrent(context_->results)) return;
    if (link.scheme() == "variant") session.select({context_->cell.row, link.path().toUInt()});
    if (link.scheme() == "trace") Q_EMIT session.traceWanted();
    if (link.scheme() == "source") Q_EMIT session.sourceWanted(context_->position);
    if (const auto place = link.scheme() == "error" ? placeOf(outcome().error, session) : std::nullopt)
      Q_EMIT session.sourceWanted(*place);
  }

  [[nodiscard]] const Matrix& matrix() const { return context_->results->matrix(); }
  [[nodiscard]] const Outcome& outcome() const { return matrix().outcomes[context_->cell.variant]; }
  [[nodiscard]] Mark mark() const { return matrix().at(context_->cell.row, context_->cell.variant); }
  [[nodiscard]] const PairResult* result() const {
    return matrix().resultAt(context_->cell.row, context_->cell.variant);
  }
  [[nodiscard]] QString linkTo(uint32_t other) const {
    return linked("variant:" + QString::number(other), differenceOf(matrix(), context_->cell.variant, other));
  }

  [[nodiscard]] std::string depth() const {
    const auto& trace = inspector_.evidence().trace;
    if (!result()) return {};
    if (trace && trace->loop) return "on a run that never ends";
    return (result()->verdict == Verdict::Vacuous ? "because " : "") +
           depthOf(*result(), outcome(), context_->results->kind == RunKind::Check);
  }

  [[nodiscard]] QString verdict() const {
    QString html = "<p style='margin:0;font-size:15px;font-weight:600'>" +
                   asRichText(matrix().rows[context_->cell.row].name) + "</p>";
    const Ink ink = mark() >= Mark::Pending ? Ink::Muted : inkOf(mark());
    html += paragraph("<b>" + coloured(asRichText(nameOf(mark())), ink) + "</b> " + asRichText(depth()) +
                      (hasTrace(mark()) ? " · " + linked("trace:", "show the trace") : ""));
    if (context_->results->stale[context_->cell.variant])
      html += paragraph(coloured("Stale: it was checked before the last change.", Ink::Caution));
    if (const std::string& error = outcome().error; !error.empty())
      html += paragraph(placeOf(error, session) ? linked("error:", error) : asRichText(error));
    return html;
  }

  [[nodiscard]] QString place() const {
    const SourcePosition& position = context_->position;
    if (!position.line) return {};
    const SourcePosition shown{std::string(pathWithin(matrix().project.folder, position.file)), position.line};
    return "<p style='margin:10px 0 2px 0'>" + linked("source:", shown.text()) + "</p>" +
           (context_->sourceLine.empty() ? "" : code({context_->sourceLine}));
  }

  /// With links to the filtered variants before and after it that have the same mark.
  [[nodiscard]] QString variant() const {
    const auto [row, own] = context_->cell;
    if (matrix().project.parameters.empty()) return {};
    QStringList values;
    for (size_t p = 0; p < matrix().project.parameters.size(); ++p)
      values.append(asRichText(matrix().project.parameters[p].name) + "=<b>" +
                    asRichText(matrix().variants[own][p]->shown()) + "</b>");
    QString html = heading("Variant") + paragraph(values.join(", "));
    if (const auto& size = outcome().size)
      html += paragraph(coloured(asRichText(fmt::format("{}, {}, depth {}", counted(size->registers, "register"),
                                                        counted(size->gates, "gate"), size->depth)),
                                 Ink::Muted));
    Indices alike = isCurrent(context_->results) ? session.filtered().variants : Indices{};
    std::erase_if(alike, [&, row = row](uint32_t other) { return matrix().at(row, other) != mark(); });
    const size_t at = std::find(alike.begin(), alike.end(), own) - alike.begin();
    if (alike.size() < 2 || at == alike.size()) return html;
    const auto step = [&](size_t by, const char* text) {
      return linked("variant:" + QString::number(alike[(at + by) % alike.size()]), text);
    };
    return html +
           paragraph(coloured(asRichText(fmt::format("{} of {} like it", withCommas(at + 1), withCommas(alike.size()))),
                              Ink::Muted) +
                     " · " + step(alike.size() - 1, "previous") + " · " + step(1, "next"));
  }

  [[nodiscard]] QString origin() const {
    if (!result() || !isSettled(result()->verdict)) return {};
    constexpr std::array<std::array<const char*, 2>, originNames.size()> accounts{{
        {"nothing that it depends on has changed since an earlier run", "That run drew on"},
        {"the same logic was already settled", "First settled in"},
        {"another property of this variant implies it", ""},
        {"a known trace reaches it", "Traces came from"},
        {"known lemmas prove it", "The nearest lemmas came from"},
        {"the search went on from stored lemmas and frames", "They came from"},
        {"the engines started from nothing", ""},
    }};
    const auto& [account, credit] = accounts[static_cast<size_t>(result()->origin)];
    QString html = "<b>" + qs(nameOf(result()->origin)) + "</b>" +
                   (result()->seconds > 0 ? qs(" in " + timeOf(result()->seconds)) : "") + ": " + account + ".";
    if (const auto source = context_->source; source && *credit)
      html += QString(" ") + credit +
              (*source == context_->cell.variant ? " this variant" : " the variant with " + linkTo(*source)) + ".";
    return heading("Answer") + paragraph(html);
  }

  [[nodiscard]] QString neighbours() const {
    QString html;
    for (const uint32_t other : context_->nearest) html += paragraph(linkTo(other));
    return html.isEmpty() ? html
                          : heading(matrix().rows[context_->cell.row].isCover ? "Nearest variants that cover it"
                                                                              : "Nearest variants that pass") +
                                html;
  }

  [[nodiscard]] QString rules() const {
    QString html;
    for (size_t topic = 0; topic < context_->rules.size() && matrix().variants.size() > 1; ++topic) {
      const Rule& rule = context_->rules[topic];
      if (!rule.variants) continue;
      const bool always = rule.variants == matrix().variants.size();
      html += heading("It " + verbOf(static_cast<Topic>(topic)) +
                      (always ? " in every variant" : " in " + counted(rule.variants, "variant") + ", when"));
      const std::string lines = wrapped(linesOf(rule), static_cast<size_t>(std::max(20.0, (width() - 40) / 6.7)));
      if (!always)
        html += QString("<p style='margin:0;white-space:pre-wrap;") + codeStyle + "'>" + asRichText(lines) + "</p>";
    }
    return html;
  }

  [[nodiscard]] QString evidence() const {
    const Inspector::Evidence& found = inspector_.evidence();
    if (mark() != Mark::Holds && mark() != Mark::Unreachable) return {};
    if (!found.inspection)
      return found.remark.empty() ? ""
                                  : heading("Invariant") + paragraph(coloured(asRichText(found.remark), Ink::Muted));
    if (!found.clauses) return heading("Invariant") + paragraph("It follows from the logic alone.");
    const size_t more = found.clauses - found.invariant.size();
    return heading("Certified invariant, " + counted(found.clauses, "clause")) + code(found.invariant) +
           (more ? paragraph(coloured(qs("and " + withCommas(more) + " more; cohort certificate writes them all"),
                                      Ink::Muted))
                 : "");
  }

  Inspector& inspector_;
  std::shared_ptr<const Inspector::Context> context_;
  QString html_;
  QTextBrowser* text_ = named<QTextBrowser>("details");
};

}  // namespace

Panel* makeCellPanel(Session& session, Inspector& inspector) { return new CellPanel(session, inspector); }

}  // namespace cohort
