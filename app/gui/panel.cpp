#include "app/gui/panel.hpp"

#include "app/report/wording.hpp"

namespace cohort {
namespace {

Point pointOf(QPointF point) { return {point.x(), point.y()}; }

void wrapLastColumn(QTreeWidget* table) {
  const int last = table->columnCount() - 1;
  const double room = table->width() - table->header()->sectionPosition(last) - 40;
  const auto columns = static_cast<size_t>(std::max(40.0, room / QFontMetricsF(codeFont()).horizontalAdvance('0')));
  for (int row = 0; row < table->topLevelItemCount() && !table->uniformRowHeights(); ++row) {
    QTreeWidgetItem* item = table->topLevelItem(row);
    item->setText(last, qs(wrapped(item->text(last).toStdString(), columns)));
  }
}

/// Pads each cell, and puts its symbol beside the first line of its text.
class RowDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(16, 10);
  }
  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyleOptionViewItem inner = option;
    QColor tint = colour(Ink::Accent);
    tint.setAlpha(36);
    if (option.state & QStyle::State_Selected) painter->fillRect(option.rect, tint);
    inner.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
    inner.rect.adjust(7, 5, -7, -3);
    QStyledItemDelegate::paint(painter, inner, index);
  }

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->decorationAlignment = Qt::AlignTop;
  }
};

}  // namespace

Panel::Panel(Session& session, const char* name) : session(session), column(new QVBoxLayout(this)) {
  setObjectName(name);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
}

void Panel::invalidate() {
  if (!std::exchange(outdated_, true))
    QMetaObject::invokeMethod(
        this, [this] { catchUp(); }, Qt::QueuedConnection);
}

void Panel::catchUp() {
  if (isVisible() && std::exchange(outdated_, false)) refresh();
}

bool Panel::event(QEvent* event) {
  if (event->type() == QEvent::Show) catchUp();
  if (event->type() == QEvent::PaletteChange) invalidate();
  return QWidget::event(event);
}

FigureView::FigureView(const char* name) {
  setObjectName(name);
  setAccessibleName(name);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::StrongFocus);
  horizontalScrollBar()->setSingleStep(28);
  verticalScrollBar()->setSingleStep(24);
}

void FigureView::setMessage(const std::string& message) {
  message_ = qs(message);
  if (!message.empty()) setExtent({});
  viewport()->update();
}

void FigureView::setExtent(Point size) {
  extent_ = size;
  const auto adjust = [](QScrollBar* bar, double whole, int part) {
    bar->setPageStep(part * 3 / 4);
    bar->setRange(0, static_cast<int>(std::clamp(whole - part, 0.0, 2e9)));
  };
  adjust(horizontalScrollBar(), size.x, viewport()->width());
  adjust(verticalScrollBar(), size.y, viewport()->height());
  viewport()->update();
}

Box FigureView::view() const {
  const QRectF shown(QPoint(horizontalScrollBar()->value(), verticalScrollBar()->value()), viewport()->size());
  return {shown.x(), shown.y(), shown.width(), shown.height()};
}

void FigureView::reveal(Box box, Point headings) {
  const Box now = view();
  horizontalScrollBar()->setValue(
      static_cast<int>(std::min(std::max(now.x, box.right() - now.width + 4), box.x - headings.x)));
  verticalScrollBar()->setValue(
      static_cast<int>(std::min(std::max(now.y, box.bottom() - now.height + 4), box.y - headings.y)));
}

bool FigureView::viewportEvent(QEvent* event) {
  if (!message_.isEmpty()) return QAbstractScrollArea::viewportEvent(event);
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::string text = tooltipAt(pointOf(help->pos()));
    QToolTip::showText(help->globalPos(), text.empty() ? QString() : asTooltip(text), viewport(),
                       {help->pos() - QPoint(4, 4), QSize(9, 9)});
    return true;
  }
  const auto* handler = event->type() == QEvent::MouseButtonPress      ? &clicked
                        : event->type() == QEvent::MouseButtonDblClick ? &doubleClicked
                        : event->type() == QEvent::MouseMove           ? &dragged
                                                                       : nullptr;
  if (handler && *handler)
    if (const auto* mouse = static_cast<QMouseEvent*>(event); mouse->buttons() & Qt::LeftButton)
      (*handler)(pointOf(mouse->position()));
  return QAbstractScrollArea::viewportEvent(event);
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), colour(Ink::Paper));
  if (message_.isEmpty()) {
    PainterCanvas canvas(painter);
    return draw(canvas, view());
  }
  painter.setPen(colour(Ink::Muted));
  painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
  setExtent(extent_);
  if (resized && message_.isEmpty()) resized();
}

void FigureView::keyPressEvent(QKeyEvent* event) {
  if (!message_.isEmpty() || !keyPressed || !keyPressed(event->key())) QAbstractScrollArea::keyPressEvent(event);
}

void FigureView::wheelEvent(QWheelEvent* event) {
  const bool zooms = zoomed && message_.isEmpty() && event->modifiers() & Qt::ControlModifier;
  zooms ? zoomed(std::pow(1.25, event->angleDelta().y() / 120.0)) : QAbstractScrollArea::wheelEvent(event);
}

void FigureView::contextMenuEvent(QContextMenuEvent* event) {
  if (!fillMenu || !message_.isEmpty()) return;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  fillMenu(pointOf(event->pos()), *menu);
  menu->isEmpty() ? menu->deleteLater() : menu->popup(event->globalPos());
}

Strip::Strip(int height, std::function<void(Canvas&, Box)> draw) : draw_(std::move(draw)) { setFixedHeight(height); }

void Strip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  PainterCanvas canvas(painter);
  draw_(canvas, {0, 0, static_cast<double>(width()), static_cast<double>(height())});
}

QLabel* plainLabel(const QString& text, bool muted) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("muted", muted);
  return label;
}

QComboBox* judgeBox(const char* name, Session& session) {
  auto* box = named<QComboBox>(name);
  box->addItems({"By all requirements", "By the selected property"});
  box->setToolTip("What a variant has to meet to pass. Requirements are chosen under Trade-offs.");
  QObject::connect(box, &QComboBox::activated, &session,
                   [&session](int index) { session.setJudgesSelection(index == 1); });
  QObject::connect(&session, &Session::viewChanged, box,
                   [box, &session] { box->setCurrentIndex(session.judgesSelection()); });
  return box;
}

QHBoxLayout* toolRow(std::initializer_list<QWidget*> widgets) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(10, 6, 10, 6);
  row->setSpacing(8);
  for (QWidget* widget : widgets) {
    const auto* label = qobject_cast<QLabel*>(widget);
    widget ? row->addWidget(widget, label && label->wordWrap()) : row->addStretch(1);
  }
  return row;
}

QTreeWidget* tableOf(const char* name, const QStringList& titles) {
  auto* table = named<QTreeWidget>(name);
  table->setHeaderLabels(titles);
  for (int i = 0; i < titles.size(); ++i) {
    if (!titles[i].startsWith('#')) continue;
    table->headerItem()->setText(i, titles[i].mid(1));
    table->headerItem()->setTextAlignment(i, Qt::AlignRight | Qt::AlignVCenter);
  }
  table->setFrameShape(QFrame::NoFrame);
  table->setRootIsDecorated(false);
  QPalette unlit;
  unlit.setColor(QPalette::Highlight, Qt::transparent);
  table->setPalette(unlit);
  table->setAlternatingRowColors(true);
  table->setItemDelegate(new RowDelegate(table));
  table->setTextElideMode(Qt::ElideMiddle);
  table->header()->setResizeContentsPrecision(100);
  table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  return table;
}

QTreeWidgetItem* addRow(QTreeWidget* table, const std::vector<std::string>& texts, bool endsInCode) {
  auto* item = new QTreeWidgetItem;
  for (int i = 0; i < std::ssize(texts); ++i) {
    item->setText(i, qs(texts[i]));
    item->setTextAlignment(
        i, Qt::AlignTop | (table->headerItem()->textAlignment(i) & Qt::AlignRight ? Qt::AlignRight : Qt::AlignLeft));
  }
  const int last = static_cast<int>(texts.size()) - 1;
  if (endsInCode) item->setFont(last, codeFont());
  item->setToolTip(last, asTooltip(texts.back()));
  table->addTopLevelItem(item);
  return item;
}

void fitColumns(QTreeWidget* table) {
  for (int i = 0; i < table->columnCount(); ++i) {
    if (i + 1 == table->columnCount()) wrapLastColumn(table);
    table->resizeColumnToContents(i);
    if (i + 1 < table->columnCount()) table->setColumnWidth(i, std::min(table->columnWidth(i), 340));
  }
}

void setItems(QComboBox* box, const QStringList& items, int otherwise) {
  QStringList present;
  for (int i = 0; i < box->count(); ++i) present.append(box->itemText(i));
  if (present == items) return;
  const QSignalBlocker quiet(box);
  const auto kept = static_cast<int>(items.indexOf(box->currentText()));
  box->clear();
  box->addItems(items);
  box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  box->setCurrentIndex(kept < 0 ? otherwise : kept);
}

}  // namespace cohort
