// What a report says, section by section.
#include "app/report/report.hpp"

#include <fmt/core.h>

#include <numeric>

#include "app/report/coverage.hpp"
#include "app/report/json.hpp"
#include "app/report/matrix_figure.hpp"
#include "app/report/pair_lists.hpp"
#include "app/report/plots.hpp"
#include "app/report/text.hpp"
#include "app/report/wave_figure.hpp"
#include "app/report/wording.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/rtl/yosys.hpp"

namespace cohort {
namespace {

// A report is for reading. What these leave out is counted, and is in the CSV and the workbench.
constexpr size_t maxRuleTerms = 40;
constexpr size_t maxTableRows = 500;
constexpr size_t maxMatrixRows = 120;
constexpr size_t maxMatrixColumns = 400;
constexpr size_t maxMatrixPages = 5;
constexpr size_t maxTraces = 8;
constexpr size_t maxWaves = 11;
constexpr size_t maxStepsShown = 200;
constexpr size_t maxStatements = 60;
constexpr double secondsPerTrace = 10;
constexpr double screenWidth = 1120;

size_t leftOut(size_t entries) { return entries - std::min(entries, maxTableRows); }

Picture symbolOf(Mark mark) {
  return {20, 18, [mark](Canvas& canvas) { canvas.mark({0, 0, 20, 18}, mark); }};
}

class Composer {
 public:
  Composer(const Results& results, Store& store, ReportFormat format, const StopFlag& stop)
      : results_(results),
        matrix_(results.matrix()),
        store_(store),
        format_(format),
        stop_(stop),
        finder_(matrix_, maxRuleTerms) {
    for (const Matrix::Row& row : matrix_.rows)
      for (size_t mark = 0; mark < total_.size(); ++mark) total_[mark] += row.counts[mark];
  }

  Document compose() {
    summary();
    errors();
    if (!matrix_.rows.empty()) {
      rules();
      if (format_ != ReportFormat::Markdown) matrix();
      if (isOfGoals()) {
        coverage();
      } else {
        if (all_.size() > 1) choices();
        traces();
      }
      changes();
      if (!isOfGoals()) assumptions();
    }
    provenance();
    return {results_.project().name, std::move(blocks_)};
  }

 private:
  [[nodiscard]] bool isOfGoals() const { return results_.kind == RunKind::Tests; }
  [[nodiscard]] size_t count(Mark mark) const { return total_[static_cast<size_t>(mark)]; }
  [[nodiscard]] double width() const {
    return format_ == ReportFormat::Pdf ? pageWidth / figureScaleOnPaper : screenWidth;
  }
  [[nodiscard]] std::string shown(const SourcePosition& position) const {
    return SourcePosition{std::string(pathWithin(results_.project().folder, position.file)), position.line}.text();
  }
  /// A file's text, if it is still what the run read.
  const std::string& sourceOf(const std::string& path) {
    const auto [entry, isNew] = sources_.try_emplace(path);
    const auto digest = results_.files.find(std::string(pathWithin(results_.project().folder, path)));
    if (isNew && digest != results_.files.end() && isFile(path))
      if (std::string text = readText(path); keyOf(text).hex() == digest->second) entry->second = std::move(text);
    return entry->second;
  }
  std::string lineAt(const SourcePosition& position) {
    const std::vector<std::string_view> lines = split(sourceOf(position.file), '\n');
    return position.line && position.line <= lines.size() ? std::string(trim(lines[position.line - 1])) : "";
  }
  void say(std::string text, Tone tone = Tone::Plain) { blocks_.emplace_back(Paragraph{std::move(text), tone}); }
  void head(std::string text, int level = 2) {
    if (stop_) throw Interrupted();
    blocks_.emplace_back(Heading{std::move(text), level});
  }
  /// `left` is how many more entries there are.
  void add(Table table, size_t left = 0) {
    blocks_.emplace_back(std::move(table));
    if (left) say("And " + withCommas(left) + " more.", Tone::Muted);
  }
  void add(Picture picture, std::string title, std::string asText = {}) {
    blocks_.emplace_back(Figure{std::move(picture), std::move(title), std::move(asText)});
  }
  /// Gives the last figure, which is wider than the page, a left edge that stays in view.
  template <typename Drawable>
  void pin(const std::shared_ptr<Drawable>& figure, Box edge) {
    auto& last = std::get<Figure>(blocks_.back());
    if (last.picture.width > width())
      last.pinned = {edge.width, edge.height, [figure, edge](Canvas& canvas) { figure->draw(canvas, edge); }};
  }

  void summary() {
    say(fmt::format("Run {}, started {} UTC{}", results_.run.id, results_.run.started,
                    isOfGoals() ? ", for the goals " + results_.run.fact("goals") : ""),
        Tone::Muted);
    head("Summary");
    Tiles tiles{{{withCommas(all_.size()), all_.size() == 1 ? "variant" : "variants"},
                 {withCommas(matrix_.rows.size()), isOfGoals()                ? "goals"
                                                   : matrix_.rows.size() == 1 ? "property"
                                                                              : "properties"}}};
    for (size_t mark = 0; mark < static_cast<size_t>(Mark::Pending); ++mark)
      if (total_[mark])
        tiles.tiles.push_back({withCommas(total_[mark]), std::string(markNames[mark]), inkOf(static_cast<Mark>(mark))});
    blocks_.emplace_back(std::move(tiles));
    if (const std::string stale = stalenessOf(results_); !stale.empty()) say(stale, Tone::Warning);
    if (const size_t unchecked = results_.uncheckedCount())
      say("Not checked: " + counted(unchecked, "variant") + ".", Tone::Warning);
    for (const std::string& note : vacuityNotes(results_.outcomes)) say(note);
    if (const std::string origins = originsText(matrix_.origins); !origins.empty())
      say(std::string(trim(origins)) + ".");
  }

  void errors() {
    std::map<std::string, Indices> messages;
    for (const uint32_t variant : all_)
      if (const std::string& error = results_.outcomes[variant].error; !error.empty())
        messages[error].push_back(variant);
    if (messages.empty()) return;
    head("Errors");
    Table table{{{"Message"}, {"Variants", Tone::Number}, {"When", Tone::Code}}};
    for (const auto& [message, variants] : messages)
      if (table.rows.size() < maxTableRows)
        table.rows.push_back({{message}, {withCommas(variants.size())}, {linesOf(finder_.ruleFor(variants))}});
    add(std::move(table), leftOut(messages.size()));
  }

  void rules() {
    head(isOfGoals() ? "Goals" : "Rules");
    Table table{
        {{isOfGoals() ? "Goal" : "Property"}, {"Verdict"}, {"Variants", Tone::Number}, {"Exactly when", Tone::Code}}};
    size_t left = 0;
    for (const auto& [rows, mark, rule] : finder_.survey(maxTableRows, left, stop_))
      table.rows.push_back({{namesOf(matrix_, rows, "\n")},
                            {std::string(nameOf(mark)), symbolOf(mark)},
                            {withCommas(rule.variants)},
                            {linesOf(rule)}});
    if (!table.rows.empty()) add(std::move(table), left);
    for (const bool covers : {false, true}) {
      Indices rows = firstIndices(matrix_.rows.size());
      std::erase_if(rows, [&](uint32_t row) {
        const MarkCounts& counts = matrix_.rows[row].counts;
        return counts[static_cast<size_t>(covers ? Mark::Covered : Mark::Holds)] +
                   counts[static_cast<size_t>(Mark::Absent)] <
               all_.size();
      });
      if (!rows.empty())
        say(fmt::format("{} in every variant that has them: {}.", covers ? "Covered" : "Proved",
                        namesOf(matrix_, rows, ", ")));
    }
  }

  void matrix() {
    head("Matrix");
    Folding folding = fold(matrix_, firstIndices(matrix_.rows.size()), all_, {}, results_.stale);
    const size_t rows = folding.rows.size();
    const size_t columns = folding.columns.size();
    say(fmt::format("Variants with the same verdicts share a column, which leaves {}, the best first. A dot stands for "
                    "all values of a parameter, and +N for more rows that are the same.",
                    withCommas(columns)),
        Tone::Muted);
    const bool paged = format_ == ReportFormat::Pdf;
    folding.rows.resize(std::min(rows, paged ? 48 : maxMatrixRows));
    folding.columns.resize(std::min(columns, maxMatrixColumns));
    const auto figure = std::make_shared<MatrixFigure>(matrix_, std::move(folding), results_.stale, width());
    const Box end = figure->cell(figure->folding().rows.size(), figure->folding().columns.size());
    const double labels = figure->cell(0, 0).x;
    // On paper it is cut into strips, and drawn smaller still.
    const size_t perStrip = paged ? static_cast<size_t>((width() * 1.15 - labels) / end.width) : maxMatrixColumns;
    const size_t drawn = std::min(figure->folding().columns.size(), perStrip * maxMatrixPages);
    add(legendOf(total_, width()), "");
    for (size_t first = 0; first < drawn; first += perStrip) {
      const Box view{end.width * static_cast<double>(first), 0,
                     labels + end.width * static_cast<double>(first ? perStrip : std::min(perStrip, drawn)), end.y + 2};
      add({view.width, view.height, [figure, view](Canvas& canvas) { figure->draw(canvas, view); }},
          "The verdict of each property in each variant");
      pin(figure, {0, 0, labels - 1, view.height});
    }
    if (drawn < columns || figure->folding().rows.size() < rows)
      say(fmt::format("These are the first {} of {} columns and {} of {} rows.", drawn, withCommas(columns),
                      figure->folding().rows.size(), withCommas(rows)),
          Tone::Muted);
  }

  void choices() {
    head("Trade-offs");
    const Indices required = defaultRequirements(matrix_);
    const Indices meeting = variantsMeeting(matrix_, required, all_);
    say(verdictOnChoice(matrix_, required, all_));
    if (!meeting.empty() && meeting.size() < all_.size()) say(linesOf(finder_.ruleFor(meeting)), Tone::Code);
    const Indices met = countMet(matrix_, required);
    const std::vector<std::string> names = costNames(results_.project());
    std::vector<size_t> measures = results_.project().costs.empty() ? std::vector<size_t>{0, 1} : std::vector<size_t>{};
    for (size_t i = names.size() - results_.project().costs.size(); i < names.size(); ++i) measures.push_back(i);
    for (const size_t measure : measures) {
      const auto plot =
          std::make_shared<TradeOffPlot>(tradeOffs(matrix_, met, all_, measure), names[measure], required.size());
      if (plot->points().empty()) continue;
      head("Against " + names[measure], 3);
      const Box area{0, 0, width(), 280};
      add({area.width, area.height, [plot, area](Canvas& canvas) { plot->draw(canvas, area); }},
          "Requirements met against " + names[measure]);
      Table table{{{names[measure], Tone::Number},
                   {"Met", Tone::Number},
                   {"Variants", Tone::Number},
                   {"On the front", Tone::Code}}};
      for (const TradeOff& point : plot->points())
        if (point.onFront)
          table.rows.push_back({{std::to_string(point.cost)},
                                {withCommas(point.met)},
                                {withCommas(point.variants.size())},
                                {linesOf(finder_.ruleFor(point.variants))}});
      add(std::move(table));
    }
  }

  /// The variant with the shortest failure of each property, those that were not expected first.
  [[nodiscard]] std::vector<std::pair<size_t, size_t>> failures() const {
    std::vector<std::pair<size_t, size_t>> chosen;
    for (size_t row = 0; row < matrix_.rows.size(); ++row) {
      if (!countAbout(matrix_.rows[row], Topic::Fails)) continue;
      std::tuple best{true, UINT32_MAX, UINT32_MAX};
      for (const uint32_t variant : all_)
        if (isFailure(matrix_.at(row, variant)) && !results_.stale[variant])
          best = std::min(best,
                          {matrix_.at(row, variant) == Mark::Expected, matrix_.resultAt(row, variant)->depth, variant});
      if (std::get<2>(best) != UINT32_MAX) chosen.emplace_back(row, std::get<2>(best));
    }
    // Copies of one assertion mostly fail alike.
    std::set<std::string> lines;
    std::vector<bool> isFirst(matrix_.rows.size());
    for (const auto& [row, variant] : chosen) isFirst[row] = lines.insert(matrix_.rows[row].position.text()).second;
    std::stable_partition(chosen.begin(), chosen.end(), [&](auto pair) { return isFirst[pair.first]; });
    std::stable_partition(chosen.begin(), chosen.end(),
                          [&](auto pair) { return matrix_.at(pair.first, pair.second) == Mark::Fails; });
    return chosen;
  }

  void traces() {
    if (!count(Mark::Fails) && !count(Mark::Expected)) return;
    head("Failures");
    const auto chosen = results_.space->models ? failures() : std::vector<std::pair<size_t, size_t>>{};
    if (chosen.empty()) say("Traces need the sources as they were checked.", Tone::Muted);
    for (size_t i = 0; i < std::min(chosen.size(), maxTraces); ++i) {
      const auto [row, variant] = chosen[i];
      head(matrix_.rows[row].name, 3);
      say(matrix_.label(variant), Tone::Muted);
      if (const SourcePosition& position = matrix_.rows[row].position; position.line)
        say(shown(position) + ":  " + lineAt(position), Tone::Code);
      try {
        trace(row, variant);
      } catch (const std::runtime_error& error) {
        say(std::string("There is no trace: ") + error.what(), Tone::Warning);
      }
    }
    if (chosen.size() > maxTraces)
      say("cohort trace and the workbench show the other " + withCommas(chosen.size() - maxTraces) + ".", Tone::Muted);
  }

  void trace(size_t row, size_t variant) {
    const Project& project = results_.project();
    const Inspection found = inspect(project, matrix_.variants, variant, matrix_.rows[row].name, store_,
                                     {.secondsPerTarget = secondsPerTrace}, stop_);
    if (found.result.status != Status::Reached)
      throw InputError("it was not found again in the time that a report allows");
    const auto view = std::make_shared<TraceView>(viewOfTrace(found));
    for (const uint32_t other : nearestPassing(matrix_, row, variant, 1))
      addReplay(*view, found, project, matrix_.variants[other], differenceOf(matrix_, variant, other), store_, stop_);
    say(storyOf(*view));
    if (!view->path.empty()) return path(view->path);
    const std::vector<size_t> waves = tellingWaves(*view, maxWaves);
    const auto figure = std::make_shared<WaveFigure>(*view, waves);
    figure->fitTo(width());
    const double room =
        format_ == ReportFormat::Pdf ? width() : figure->labelWidth() + figure->stepWidth * maxStepsShown;
    const Point size = figure->size();
    const Box part{std::max(0.0, size.x - room), 0, std::min(size.x, room), size.y};
    std::vector<Wave> listed;
    listed.reserve(waves.size());
    for (const size_t wave : waves) listed.push_back(view->waves[wave]);
    add({part.width, part.height, [view, figure, part](Canvas& canvas) { figure->draw(canvas, part); }},
        "A trace of " + matrix_.rows[row].name, std::string(trim(wavesText(listed))));
    pin(figure, {part.x, 0, figure->labelWidth() - 1, part.height});
  }

  void path(std::span<const cfa::PathStep> steps) {
    if (steps.size() > maxStatements) say("These are the last " + withCommas(maxStatements) + ".", Tone::Muted);
    Table table{{{"Where"}, {"Function"}, {"Statement", Tone::Code}, {"Values", Tone::Code}}};
    for (const cfa::PathStep& step : steps.last(std::min(steps.size(), maxStatements))) {
      table.rows.emplace_back();
      for (std::string& text : columnsOf(step, results_.project().folder))
        table.rows.back().push_back({std::move(text)});
    }
    add(std::move(table));
  }

  void coverage() {
    head("Coverage");
    for (const auto& [file, lines] : coverageOf(matrix_, all_)) {
      head(shown({file}), 3);
      const std::string& text = sourceOf(file);
      text.empty() ? say("The file is no longer as it was.", Tone::Warning)
                   : void(blocks_.emplace_back(listingOf(text, lines)));
    }
  }

  void changes() {
    const int64_t previous = results_.previousRun();
    head("Changes");
    if (!previous) return say("This is the first run.", Tone::Muted);
    const Results before(results_.space, store_, results_.kind, previous);
    const std::vector<Shift> shifts = compareMatrices(before.matrix(), matrix_, all_);
    say(fmt::format("Since run {}: {}", previous, summaryOf(shifts, before, results_)));
    Table table{{{"Property"}, {"Before"}, {"Now"}, {"Variants", Tone::Number}, {"Exactly when", Tone::Code}}};
    for (const Shift& shift : std::span(shifts).first(std::min(shifts.size(), maxTableRows)))
      table.rows.push_back({{shift.property},
                            {std::string(nameOf(shift.before)), symbolOf(shift.before)},
                            {std::string(nameOf(shift.after)), symbolOf(shift.after)},
                            {withCommas(shift.variants.size())},
                            {linesOf(finder_.ruleFor(shift.variants))}});
    if (!shifts.empty()) add(std::move(table), leftOut(shifts.size()));
  }

  void assumptions() {
    head("Assumptions");
    std::map<std::pair<std::string, unsigned>, std::pair<std::string, size_t>> all;
    bool recorded = false;
    for (const Outcome& outcome : results_.outcomes) {
      recorded |= outcome.size.has_value();
      for (const auto& [name, site] : outcome.assumptions) {
        const SourcePosition position = outcome.positionOf(site, results_.project().folder);
        ++all.try_emplace({position.file, position.line}, name, 0).first->second.second;
      }
    }
    if (const std::string& reset = results_.project().reset; !reset.empty())
      say("The reset " + reset + " is held in the first step.");
    if (all.empty())
      return say(recorded ? "The design makes no assumptions." : "This run did not record them.", Tone::Muted);
    Table table{{{"Name"}, {"Where"}, {"Variants", Tone::Number}, {"Source", Tone::Code}}};
    for (const auto& [place, entry] : all) {
      const SourcePosition position{place.first, place.second};
      if (table.rows.size() < maxTableRows)
        table.rows.push_back({{entry.first}, {shown(position)}, {withCommas(entry.second)}, {lineAt(position)}});
    }
    add(std::move(table), leftOut(all.size()));
  }

  void provenance() {
    head("Sources and tools");
    Table files{{{"File"}, {"XXH3-128 of its text, with Unix line ends", Tone::Code}}};
    for (const auto& [path, digest] : results_.files) files.rows.push_back({{path}, {digest}});
    if (!files.rows.empty()) add(std::move(files));
    std::string tools = "Cohort " + results_.run.fact("cohort", "0.1.0");
    // Results that are not stale come from the very programs that are here now.
    if (results_.space->models && !results_.staleCount() && results_.project().language() == Language::Verilog)
      tools += " and " + Yosys::find().version();
    say("Checked with " + tools + ".");
  }

  const Results& results_;
  const Matrix& matrix_;
  Store& store_;
  ReportFormat format_;
  const StopFlag& stop_;
  RuleFinder finder_;
  Indices all_ = firstIndices(matrix_.variants.size());
  MarkCounts total_{};
  std::map<std::string, std::string> sources_;
  std::vector<Block> blocks_;
};

}  // namespace

Document composeReport(const Results& results, Store& store, ReportFormat format, const StopFlag& stop) {
  return Composer(results, store, format, stop).compose();
}

std::string reportText(const Results& results, Store& store, ReportFormat format, const StopFlag& stop) {
  switch (format) {
    case ReportFormat::Csv: return resultsAsCsv(results);
    case ReportFormat::Json:
      return resultsAsJson(results.project(), results.space->variants, results.outcomes, results.stale);
    case ReportFormat::Junit: return resultsAsJunit(results);
    case ReportFormat::Markdown: return asMarkdown(composeReport(results, store, format, stop));
    default: return asHtml(composeReport(results, store, format, stop));
  }
}

}  // namespace cohort
