#include "app/gui/panels.hpp"
#include "app/report/coverage.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr int gutterWidth = 72;
constexpr qint64 maxBytesShown = 8 << 20;

/// Enough of Verilog, C and JSON to tell comments, strings and checks from the rest.
class Highlighter final : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override {
    static const QRegularExpression tokens(
        R"re((//.*|/\*.*?(?:\*/|$))|("(?:[^"\\]|\\.)*")|\b(assert|assume|cover|property|reach_error)\b|)re"
        R"re(\b(module|endmodule|input|output|wire|reg|logic|parameter|localparam|always|always_ff|always_comb|assign|)re"
        R"re(begin|end|if|else|for|while|case|endcase|function|endfunction|generate|endgenerate|initial|int|void|return|struct|switch)\b)re");
    constexpr std::array inks{Ink::Muted, Ink::Good, Ink::Doubt, Ink::Accent};
    qsizetype from = 0;
    setCurrentBlockState(0);
    if (previousBlockState() == 1) {
      const qsizetype end = text.indexOf("*/");
      from = end < 0 ? text.size() : end + 2;
      setFormat(0, static_cast<int>(from), colour(Ink::Muted));
      setCurrentBlockState(end < 0);
    }
    for (auto matches = tokens.globalMatch(text, from); matches.hasNext();) {
      const QRegularExpressionMatch match = matches.next();
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                colour(inks[match.lastCapturedIndex() - 1]));
      if (match.capturedView().startsWith(u"/*") && !match.capturedView().endsWith(u"*/")) setCurrentBlockState(1);
    }
  }
};

/// Read-only text with line numbers and marks beside it.
class CodeView final : public QPlainTextEdit {
 public:
  CodeView() {
    setObjectName("code");
    setReadOnly(true);
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setViewportMargins(gutterWidth, 0, 0, 0);
    gutter_->setParent(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, [this] { gutter_->update(); });
  }

  std::map<unsigned, LineSummary> lines;
  std::set<unsigned> passed;  // by the trace of a C program

  void highlight(unsigned current) {
    QList<QTextEdit::ExtraSelection> bands;
    const auto band = [&](unsigned line, Ink ink, int alpha) {
      QTextEdit::ExtraSelection selection{QTextCursor(document()->findBlockByNumber(static_cast<int>(line) - 1)), {}};
      QColor tint = colour(ink);
      tint.setAlpha(alpha);
      selection.format.setBackground(tint);
      selection.format.setProperty(QTextFormat::FullWidthSelection, true);
      if (line >= 1 && static_cast<int>(line) <= blockCount()) bands.append(selection);
    };
    for (const auto& [number, line] : lines) band(number, inkOf(line.mark), 22);
    band(current, Ink::Caution, 70);
    setExtraSelections(bands);
    gutter_->update();
  }

 protected:
  /// Says how a line divides where its mark cannot.
  void paintEvent(QPaintEvent* event) override {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    PainterCanvas canvas(painter);
    forVisibleLines([&](unsigned number, cohort::Box box, double textWidth) {
      const auto line = lines.find(number);
      if (line != lines.end() && line->second.note.find(',') != std::string::npos &&
          textWidth + widthOf(line->second.note, 10) + 16 < box.width)
        canvas.text(box.inset(8, 0), line->second.note, {Ink::Muted, Align::Right, 10});
    });
  }
  void scrollContentsBy(int dx, int dy) override {
    QPlainTextEdit::scrollContentsBy(dx, dy);
    viewport()->update();
  }
  void resizeEvent(QResizeEvent* event) override {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setFixedSize(gutterWidth, viewport()->height());
  }

 private:
  void forVisibleLines(const std::function<void(unsigned number, cohort::Box box, double textWidth)>& action) const {
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
      const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
      if (place.top() > viewport()->height()) return;
      action(block.blockNumber() + 1,
             {0, place.top(), static_cast<double>(viewport()->width()), static_cast<double>(fontMetrics().height())},
             place.left() + block.layout()->maximumWidth());
    }
  }

  void drawGutter(Canvas& canvas, cohort::Box area) const {
    canvas.fill(area, Ink::Paper);
    forVisibleLines([&](unsigned number, cohort::Box box, double) {
      canvas.text({0, box.y, 42, box.height}, std::to_string(number), {Ink::Muted, Align::Right, 11, false, true});
      if (passed.contains(number)) canvas.fill({45, box.y, 3, box.height + 1}, Ink::Caution);
      if (const auto line = lines.find(number); line != lines.end())
        canvas.mark({50, box.y - 0.5, 18, box.height + 1}, line->second.mark);
    });
  }

  Strip* gutter_ = new Strip(1, [this](Canvas& canvas, cohort::Box area) { drawGutter(canvas, area); });
};

class SourcePanel final : public Panel {
 public:
  SourcePanel(Session& session, Inspector& inspector) : Panel(session, "sourcePanel"), inspector_(inspector) {
    note_->setWordWrap(true);
    column->addLayout(toolRow({files_, note_}));
    column->addWidget(code_, 1);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(&session, &Session::stateChanged, this, [this] { this->session.isRunning() ? void() : invalidate(); });
    connect(&session, &Session::sourceWanted, this, [this](const SourcePosition& position) { goTo(position); });
    connect(&inspector, &Inspector::contextChanged, this, [this] {
      const auto& context = inspector_.context();
      if (context && context->position.line && std::exchange(followed_, context->position) != context->position)
        goTo(context->position);
    });
    connect(&inspector, &Inspector::evidenceChanged, this, &Panel::invalidate);
    connect(files_, &QComboBox::activated, this, [this](int index) { goTo({paths_[index]}); });
    connect(code_, &QPlainTextEdit::cursorPositionChanged, this, [this] { choose(); });
  }

 private:
  void goTo(const SourcePosition& position) {
    wanted_ = position;
    scrolls_ = true;
    invalidate();
  }

  void refresh() override {
    const std::shared_ptr<const Results> results = session.results();
    if (!session.isOpen()) wanted_ = {};
    listFiles();
    moving_ = true;
    load();
    shown_ = results;
    const bool outdated = results && std::count(results->changedFiles.begin(), results->changedFiles.end(),
                                                pathWithin(results->project().folder, wanted_.file));
    code_->lines = results && !outdated ? coverageOf(session.matrix(), session.filtered().variants)[wanted_.file]
                                        : decltype(code_->lines){};
    note_->setText(outdated               ? "The file has changed since it was checked, so no verdicts are marked."
                   : code_->lines.empty() ? ""
                                          : "Marks sum up the filtered variants. Click a marked line to select it.");
    code_->passed.clear();
    if (const auto& trace = inspector_.evidence().trace)
      for (const cfa::PathStep& step : trace->path)
        if (step.position.file == wanted_.file) code_->passed.insert(step.position.line);
    if (!code_->passed.empty()) note_->setText(note_->text() + " A bar shows the lines that its trace passes.");
    if (std::exchange(scrolls_, false)) {
      code_->setTextCursor(QTextCursor(code_->document()->findBlockByNumber(
          std::clamp(static_cast<int>(wanted_.line), 1, code_->blockCount()) - 1)));
      if (!code_->hasFocus()) code_->centerCursor();
      code_->ensureCursorVisible();
    }
    code_->highlight(wanted_.line);
    if (std::exchange(dark_, isDark()) != isDark()) highlighter_->rehighlight();
    moving_ = false;
  }

  void listFiles() {
    paths_.clear();
    const auto add = [&](const std::string& path) {
      if (!path.empty() && !std::count(paths_.begin(), paths_.end(), path)) paths_.push_back(path);
    };
    const std::shared_ptr<const Results>& results = session.results();
    if (results) {
      for (const std::string& source : results->project().sources) add(source);
      for (const FileRead& file : results->space->models ? results->space->models->files() : std::vector<FileRead>{})
        add(file.path);
    }
    if (session.isOpen()) add(session.design().projectFile());
    add(wanted_.file);
    if (wanted_.file.empty() && !paths_.empty() && results) wanted_ = {paths_[0]};
    QStringList names;
    for (const std::string& path : paths_)
      names.append(qs(results ? pathWithin(results->project().folder, path) : path));
    setItems(files_, names);
    files_->setCurrentIndex(static_cast<int>(std::find(paths_.begin(), paths_.end(), wanted_.file) - paths_.begin()));
  }

  void load() {
    const QFileInfo file(qs(wanted_.file));
    const auto version = std::tuple(file.filePath(), file.size(), file.lastModified());
    if (std::exchange(version_, version) == version) return;
    QString text;
    try {
      if (file.size() > maxBytesShown || file.suffix() == "aig")
        throw InputError("This file is binary, or too large to show.");
      if (file.isFile()) text = qs(readText(wanted_.file));
    } catch (const InputError& error) {
      text = error.what();
    }
    const int scrolled = code_->verticalScrollBar()->value();
    // Colouring takes too long for generated files.
    highlighter_->setDocument(text.size() < 300'000 ? code_->document() : nullptr);
    code_->setPlainText(text);
    code_->verticalScrollBar()->setValue(scrolled);
  }

  void choose() {
    const auto line = code_->lines.find(code_->textCursor().blockNumber() + 1);
    if (moving_ || line == code_->lines.end() || !isCurrent(shown_) || code_->textCursor().hasSelection()) return;
    const Indices rows = line->second.rows;
    const Mark mark = line->second.mark;
    const auto found = std::find_if(rows.begin(), rows.end(), [&](uint32_t row) {
      return session.matrix().rows[row].counts[static_cast<size_t>(mark)];
    });
    session.selectRow(found == rows.end() ? rows[0] : *found, mark);
  }

  Inspector& inspector_;
  std::shared_ptr<const Results> shown_;
  std::vector<std::string> paths_;
  SourcePosition wanted_;
  SourcePosition followed_;  // of the selected property
  std::tuple<QString, qint64, QDateTime> version_;
  bool scrolls_ = false;
  bool moving_ = false;
  bool dark_ = isDark();
  QComboBox* files_ = named<QComboBox>("sourceFile");
  QLabel* note_ = plainLabel({}, true);
  CodeView* code_ = new CodeView;
  Highlighter* highlighter_ = new Highlighter(static_cast<QObject*>(this));
};

}  // namespace

Panel* makeSourcePanel(Session& session, Inspector& inspector) { return new SourcePanel(session, inspector); }

}  // namespace cohort
