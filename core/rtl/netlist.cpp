#include "core/rtl/netlist.hpp"

#include "core/base/bytes.hpp"

namespace cohort {
namespace {

/// Walks every field but the graph, so that writing, reading and marking cannot drift apart.
template <typename Net, typename Visitor>
void visitFields(Net& net, Visitor& visit) {
  const auto list = [&](auto& items, auto&& each) {
    visit.size(items);
    for (auto& item : items) each(item);
  };
  const auto all = [&](auto&... fields) { (visit(fields), ...); };
  list(net.leaves, [&](auto& x) { all(x.kind, x.index, x.child, x.lit, x.name); });
  list(net.registers, [&](auto& x) { all(x.next, x.clock, x.init, x.onGlobalClock, x.kept); });
  list(net.checks,
       [&](auto& x) { all(x.kind, x.site, x.scope, x.target, x.guard, x.clock, x.recurring, x.countsSteps); });
  list(net.ports, [&](auto& x) { all(x.name, x.width, x.isInput); });
  visit(net.portLayout);
  list(net.portBits, visit);
  list(net.instances, [&](auto& x) {
    all(x.name, x.module, x.portLayout);
    list(x.inputs, visit);
  });
  list(net.signals, [&](auto& x) {
    visit(x.name);
    list(x.bits, visit);
  });
  list(net.parameters, [&](auto& x) { all(x.first, x.second); });
}

struct Marker {
  std::vector<bool> live;
  void size(const auto& /*items*/) {}
  void operator()(const auto& /*field*/) {}
  void operator()(const Lit& lit) {
    if (lit != noLit) live[lit.node()] = true;
  }
};

struct Writer {
  ByteWriter out;
  NodeMap map;
  void size(const auto& items) { out.number(items.size()); }
  void operator()(const auto& field) { out.number(static_cast<uint64_t>(field)); }
  void operator()(const std::string& text) { out.text(text); }
  void operator()(const Lit& lit) { out.number(lit == noLit ? 0 : map(lit).code + 1); }
};

struct Reader {
  ByteReader in;
  std::vector<Lit> nodes{falseLit};
  void size(auto& items) { items.resize(in.count()); }
  template <typename Field>
  void operator()(Field& field) {
    field = static_cast<Field>(in.number());
  }
  void operator()(std::string& text) { text = in.text(); }
  void operator()(Lit& lit) {
    const uint32_t code = in.below(2 * nodes.size() + 1);
    lit = code == 0 ? noLit : nodes[(code - 1) / 2] ^ (code % 2 == 0);
  }
};

}  // namespace

std::string encodeNetlist(const Netlist& netlist) {
  const Aig& logic = netlist.logic;
  Marker marker{std::vector<bool>(logic.size())};
  visitFields(netlist, marker);
  size_t liveCount = 0;
  for (uint32_t node = logic.size(); node-- > 1;) {
    liveCount += marker.live[node];
    if (!marker.live[node] || !logic.isGate(node)) continue;
    marker(logic.gate(node).left);
    marker(logic.gate(node).right);
  }
  Writer writer{{}, NodeMap(logic.size())};
  writer.out.number(liveCount);
  for (uint32_t node = 1, kept = 0; node < logic.size(); ++node) {
    if (!marker.live[node]) continue;
    writer.map.images[node] = Lit::of(++kept);
    writer(logic.gate(node).left);
    logic.isGate(node) ? writer(logic.gate(node).right) : writer(logic.tag(node));
  }
  visitFields(netlist, writer);
  return writer.out.bytes();
}

Netlist decodeNetlist(std::string_view bytes) {
  Netlist netlist;
  Reader reader{ByteReader(bytes)};
  const size_t count = reader.in.count();
  netlist.logic.reserve(count + 1);
  while (reader.nodes.size() <= count) {
    Gate gate;
    reader(gate.left);
    gate.left == noLit ? reader(gate.right.code) : reader(gate.right);
    if (gate.left != noLit && gate.right == noLit) throw MalformedBytes();
    reader.nodes.push_back(gate.left == noLit ? netlist.logic.addLeaf(gate.right.code)
                                              : netlist.logic.makeAnd(gate.left, gate.right));
  }
  visitFields(netlist, reader);
  for (uint32_t node = 1; node < netlist.logic.size(); ++node)
    if (!netlist.logic.isGate(node) && netlist.logic.tag(node) >= netlist.leaves.size()) throw MalformedBytes();
  return netlist;
}

}  // namespace cohort
