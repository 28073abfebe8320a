// Copies Clang's typed tree into Cohort's own, so that nothing else needs Clang's headers.
#include "exporter.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cohort::cfa {
namespace {

using llvm::dyn_cast;
using llvm::isa;

class Exporter {
 public:
  Exporter(clang::ASTContext& context, LinkedProgram& program, std::vector<SourceFile>& files)
      : context_(context),
        sources_(context.getSourceManager()),
        program_(program),
        syntax_(program.syntax),
        files_(files) {}

  void run() {
    syntax_.pointerBits = context_.getTypeSize(context_.VoidPtrTy);
    for (const clang::Decl* decl : context_.getTranslationUnitDecl()->decls()) {
      if (!isa<clang::FunctionDecl, clang::VarDecl>(decl) || sources_.isInSystemHeader(decl->getLocation())) continue;
      if (hasAttribute(*decl, {"constructor", "destructor"}))
        fail(*decl, "constructors and destructors are not supported");
      if (decl->hasBody() || isa<clang::VarDecl>(decl)) symbol(*llvm::cast<clang::ValueDecl>(decl));
    }
    // Defining one may name more.
    for (size_t i = 0; i < pending_.size(); ++i) define(*pending_[i]);
  }

 private:
  /// Clang's attribute classes take longer to compile than all the rest, so attributes are told by their printed form.
  bool hasAttribute(const clang::Decl& decl, std::initializer_list<const char*> names) const {
    if (!decl.hasAttrs()) return false;
    std::string text;
    llvm::raw_string_ostream out(text);
    clang::PrintingPolicy policy = context_.getPrintingPolicy();
    policy.TerseOutput = policy.SuppressInitializers = true;
    decl.print(out, policy);
    return llvm::any_of(
        names, [&](const char* name) { return llvm::StringRef(out.str()).contains(std::string("((") + name); });
  }

  void fail(const clang::Decl& decl, const std::string& cause) {
    const Span at = span(decl.getLocation());
    program_.error = files_[at.file].path + ":" + std::to_string(at.line) + ": " + cause;
  }

  Span span(clang::SourceRange range) {
    clang::CharSourceRange chars =
        clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(range), sources_, context_.getLangOpts());
    if (chars.isInvalid())
      chars = clang::Lexer::getAsCharRange(sources_.getExpansionRange(range), sources_, context_.getLangOpts());
    if (chars.isInvalid()) return {};
    const auto [file, begin] = sources_.getDecomposedLoc(chars.getBegin());
    const auto [lastFile, end] = sources_.getDecomposedLoc(chars.getEnd());
    const auto [entry, isNew] = fileNumbers_.try_emplace(file);
    if (isNew) {
      const std::string path = sources_.getBufferName(chars.getBegin()).str();
      entry->second =
          llvm::find_if(files_, [&](const SourceFile& known) { return known.path == path; }) - files_.begin();
      if (entry->second == files_.size()) files_.push_back({path, sources_.getBufferData(file).str()});
    }
    return {entry->second, sources_.getLineNumber(file, begin), sources_.getColumnNumber(file, begin), begin,
            lastFile == file ? std::max(begin, end) : begin};
  }

  TypeId type(clang::QualType qualified) {
    const clang::Type* plain = context_.getCanonicalType(qualified).getTypePtr();
    if (plain->isVoidType()) return 0;
    const auto [entry, isNew] = types_.try_emplace(plain, syntax_.types.size());
    const TypeId id = entry->second;
    if (!isNew) return id;
    syntax_.types.emplace_back();
    Type result{TypeKind::Unsupported};
    if (!plain->isIncompleteType() && !plain->isFunctionType() && !plain->isPlaceholderType() &&
        plain->isConstantSizeType()) {
      result.bits = context_.getTypeSize(plain);
      result.alignment = context_.getTypeAlign(plain);
    }
    if (plain->isFunctionType()) {
      result.kind = TypeKind::Function;
    } else if (plain->isIntegerType() && result.bits <= 64 && !plain->isBitIntType()) {
      result.kind = plain->isBooleanType()         ? TypeKind::Bool
                    : plain->isSignedIntegerType() ? TypeKind::Signed
                                                   : TypeKind::Unsigned;
    } else if (plain->isPointerType()) {
      result.kind = TypeKind::Pointer;
      result.element = type(plain->getPointeeType());
    } else if (const auto* array = dyn_cast<clang::ConstantArrayType>(plain)) {
      result.kind = TypeKind::Array;
      result.element = type(array->getElementType());
    } else if (const clang::RecordDecl* record = plain->getAsRecordDecl(); record && !plain->isIncompleteType()) {
      result.kind = record->isUnion() ? TypeKind::Union : TypeKind::Struct;
      result.hasVolatile = record->hasVolatileMember();
      for (const clang::FieldDecl* field : record->fields())
        if (!field->isUnnamedBitfield())
          result.fields.push_back(
              {field->getNameAsString(), type(field->getType()), context_.getFieldOffset(field), bitsOf(*field)});
    } else {
      result.name = plain->isFloatingType() ? "floating point" : "the type " + qualified.getAsString();
    }
    syntax_.types[id] = std::move(result);
    return id;
  }

  [[nodiscard]] uint32_t bitsOf(const clang::FieldDecl& field) const {
    return field.isBitField() ? field.getBitWidthValue(context_) : 0;
  }

  SymbolId addSymbol(Symbol symbol) {
    syntax_.symbols.push_back(std::move(symbol));
    return syntax_.symbols.size() - 1;
  }

  SymbolId symbol(const clang::ValueDecl& decl) {
    if (const auto found = symbols_.find(decl.getCanonicalDecl()); found != symbols_.end()) return found->second;
    const auto* function = dyn_cast<clang::FunctionDecl>(&decl);
    const bool isLocal = !function && llvm::cast<clang::VarDecl>(decl).hasLocalStorage();
    const bool isExternal = decl.hasExternalFormalLinkage();
    const std::string name = decl.getNameAsString();
    SymbolId id = syntax_.symbols.size();
    if (isExternal) id = program_.externals.try_emplace(name, id).first->second;
    if (id == syntax_.symbols.size())
      addSymbol({function  ? SymbolKind::Function
                 : isLocal ? SymbolKind::Local
                           : SymbolKind::Global,
                 name, type(function ? function->getReturnType() : decl.getType()), span(decl.getLocation()),
                 function || isExternal || decl.getDeclContext()->isFileContext() ? none : function_});
    if (!isLocal) pending_.push_back(&decl);
    return symbols_[decl.getCanonicalDecl()] = id;
  }

  void define(const clang::ValueDecl& decl) {
    const SymbolId id = symbol(decl);
    Symbol defined = syntax_.symbols[id];
    const bool wasDefined = defined.definition != none;
    bool mayRepeat = false;
    if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
      const clang::VarDecl* latest = variable->getMostRecentDecl();
      if (!latest->hasDefinition()) return;
      function_ = none;
      defined.type = type(latest->getType());
      const clang::Expr* initialiser = latest->getAnyInitializer();
      if (!initialiser && wasDefined) return;
      if (initialiser) defined.definition = expression(initialiser);
    } else {
      const clang::FunctionDecl* function = llvm::cast<clang::FunctionDecl>(decl).getDefinition();
      if (!function) return;
      function_ = id;
      mayRepeat = function->isInlined();
      defined.type = type(function->getReturnType());
      defined.span = span(function->getLocation());
      defined.parameters.clear();
      for (const clang::ParmVarDecl* parameter : function->parameters())
        defined.parameters.push_back(symbol(*parameter));
      defined.definition = statement(function->getBody());
    }
    if (wasDefined && !mayRepeat) fail(decl, defined.name + " is defined twice");
    defined.isDefined = true;
    syntax_.symbols[id] = std::move(defined);
  }

  NodeId add(const clang::Stmt* at, NodeKind kind, std::vector<NodeId> children = {}, uint64_t value = 0,
             std::string text = {}) {
    const auto* typed = llvm::dyn_cast_or_null<clang::Expr>(at);
    Node node{kind,
              typed ? type(typed->getType()) : 0,
              at ? span(at->getSourceRange()) : Span{},
              value,
              0,
              std::move(text),
              std::move(children)};
    node.isVolatile = typed && typed->getType().isVolatileQualified();
    syntax_.nodes.push_back(std::move(node));
    return syntax_.nodes.size() - 1;
  }

  NodeId retyped(NodeId id, clang::QualType as, uint32_t bits = 0) {
    syntax_.nodes[id].type = type(as);
    syntax_.nodes[id].bits = bits;
    return id;
  }

  NodeId unsupported(const clang::Stmt* at, const std::string& what) {
    return add(at, NodeKind::Unsupported, {}, 0, what);
  }

  NodeId constant(const clang::Expr* e) {
    clang::Expr::EvalResult result;
    if (!e->EvaluateAsInt(result, context_)) return unsupported(e, "an array of variable length");
    return add(e, NodeKind::Constant, {}, result.Val.getInt().extOrTrunc(64).getZExtValue());
  }

  NodeId text(const clang::StringLiteral* literal) {
    const TypeId array = type(literal->getType());
    const auto [entry, isNew] = texts_.try_emplace({literal->getBytes().str(), array});
    if (isNew)
      entry->second = addSymbol({SymbolKind::Text, entry->first.first, array, span(literal->getSourceRange())});
    return add(literal, NodeKind::Name, {}, entry->second);
  }

  NodeId list(const clang::InitListExpr* e) {
    if (e->isStringLiteralInit() || e->isTransparent() || (e->getType()->isScalarType() && e->getNumInits()))
      return expression(e->getInit(0));
    std::vector<NodeId> parts;
    const auto addPart = [&](const clang::Expr* value, clang::QualType as, uint64_t offset, uint32_t bits) {
      if (!isa<clang::ImplicitValueInitExpr>(value))
        parts.push_back(retyped(add(value, NodeKind::Part, {expression(value)}, offset), as, bits));
    };
    unsigned next = 0;
    if (const clang::RecordDecl* record = e->getType()->getAsRecordDecl()) {
      for (const clang::FieldDecl* field : record->fields())
        if (next < e->getNumInits() && !field->isUnnamedBitfield() &&
            (!record->isUnion() || field == e->getInitializedFieldInUnion()))
          addPart(e->getInit(next++), field->getType(), context_.getFieldOffset(field), bitsOf(*field));
    } else if (const clang::ArrayType* array = context_.getAsArrayType(e->getType())) {
      for (; next < e->getNumInits(); ++next)
        addPart(e->getInit(next), array->getElementType(), next * context_.getTypeSize(array->getElementType()), 0);
    } else if (e->getNumInits()) {
      return unsupported(e, "this initialiser");
    }
    return add(e, NodeKind::List, std::move(parts));
  }

  NodeId cast(const clang::CastExpr* e) {
    const clang::Expr* inner = e->getSubExpr();
    switch (e->getCastKind()) {
      case clang::CK_NoOp: return expression(inner);
      case clang::CK_LValueToRValue: return add(e, NodeKind::Load, {expression(inner)});
      case clang::CK_ArrayToPointerDecay:
      case clang::CK_FunctionToPointerDecay: return add(e, NodeKind::AddressOf, {expression(inner)});
      case clang::CK_NullToPointer: return add(e, NodeKind::Constant);
      case clang::CK_BitCast: {
        const bool isNull = inner->isNullPointerConstant(context_, clang::Expr::NPC_NeverValueDependent);
        return add(e, NodeKind::Cast, {expression(inner)}, !isNull && !e->getType()->isVoidPointerType());
      }
      default: return add(e, NodeKind::Cast, {expression(inner)});
    }
  }

  NodeId unary(const clang::UnaryOperator* e) {
    const NodeId inner = expression(e->getSubExpr());
    if (e->isIncrementDecrementOp())
      return add(e, NodeKind::Increment, {inner}, e->isPostfix(), e->isIncrementOp() ? "+" : "-");
    switch (e->getOpcode()) {
      case clang::UO_AddrOf: return add(e, NodeKind::AddressOf, {inner});
      case clang::UO_Deref: return add(e, NodeKind::Dereference, {inner});
      case clang::UO_Plus:
      case clang::UO_Extension: return inner;
      case clang::UO_Real:
      case clang::UO_Imag: return unsupported(e, "a complex number");
      default: return add(e, NodeKind::Unary, {inner}, 0, clang::UnaryOperator::getOpcodeStr(e->getOpcode()).str());
    }
  }

  NodeId binary(const clang::BinaryOperator* e) {
    std::vector<NodeId> operands{expression(e->getLHS()), expression(e->getRHS())};
    if (const auto* update = dyn_cast<clang::CompoundAssignOperator>(e)) {
      if (!update->getComputationLHSType()->isIntegerType() && !e->getType()->isPointerType())
        return unsupported(e, "floating point");
      return add(e, NodeKind::Update, operands, type(update->getComputationLHSType()),
                 e->getOpcodeStr().drop_back().str());
    }
    return add(e,
               e->isAssignmentOp() ? NodeKind::Assign
               : e->isCommaOp()    ? NodeKind::Comma
                                   : NodeKind::Binary,
               operands, 0, e->getOpcodeStr().str());
  }

  NodeId subscript(const clang::ArraySubscriptExpr* e) {
    const auto* decay = dyn_cast<clang::ImplicitCastExpr>(e->getBase());
    if (decay && decay->getCastKind() == clang::CK_ArrayToPointerDecay &&
        decay->getSubExpr()->getType()->isConstantArrayType())
      return add(e, NodeKind::Index, {expression(decay->getSubExpr()), expression(e->getIdx())});
    const NodeId sum = add(e, NodeKind::Binary, {expression(e->getBase()), expression(e->getIdx())}, 0, "+");
    return add(e, NodeKind::Dereference, {retyped(sum, e->getBase()->getType())});
  }

  NodeId member(const clang::MemberExpr* e) {
    const auto* field = llvm::cast<clang::FieldDecl>(e->getMemberDecl());
    NodeId record = expression(e->getBase());
    if (e->isArrow())
      record = retyped(add(e, NodeKind::Dereference, {record}), e->getBase()->getType()->getPointeeType());
    return retyped(add(e, NodeKind::Member, {record}, context_.getFieldOffset(field)), e->getType(), bitsOf(*field));
  }

  NodeId call(const clang::CallExpr* e) {
    const clang::FunctionDecl* callee = e->getDirectCallee();
    std::vector<NodeId> parts{callee ? add(nullptr, NodeKind::Name, {}, symbol(*callee)) : expression(e->getCallee())};
    for (const clang::Expr* argument : e->arguments()) parts.push_back(expression(argument));
    return add(e, NodeKind::Call, std::move(parts));
  }

  NodeId compoundLiteral(const clang::CompoundLiteralExpr* e) {
    const NodeId value = expression(e->getInitializer());
    const bool isStatic = function_ == none;
    const SymbolId id = addSymbol({isStatic ? SymbolKind::Global : SymbolKind::Local, "$literal", type(e->getType()),
                                   span(e->getSourceRange()), function_, true, isStatic ? value : none});
    const NodeId name = add(e, NodeKind::Name, {}, id);
    return isStatic ? name : add(e, NodeKind::Comma, {add(e, NodeKind::Declare, {value}, id), name});
  }

  NodeId expression(const clang::Expr* e) {
    if (const auto* x = dyn_cast<clang::ParenExpr>(e)) return expression(x->getSubExpr());
    if (const auto* x = dyn_cast<clang::CastExpr>(e)) return cast(x);
    if (const auto* x = dyn_cast<clang::DeclRefExpr>(e))
      return isa<clang::EnumConstantDecl>(x->getDecl()) ? constant(e)
                                                        : add(e, NodeKind::Name, {}, symbol(*x->getDecl()));
    if (isa<clang::IntegerLiteral, clang::CharacterLiteral, clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr,
            clang::TypeTraitExpr>(e))
      return constant(e);
    if (const auto* x = dyn_cast<clang::BinaryOperator>(e)) return binary(x);
    if (const auto* x = dyn_cast<clang::UnaryOperator>(e)) return unary(x);
    if (const auto* x = dyn_cast<clang::CallExpr>(e)) return call(x);
    if (const auto* x = dyn_cast<clang::MemberExpr>(e)) return member(x);
    if (const auto* x = dyn_cast<clang::ArraySubscriptExpr>(e)) return subscript(x);
    if (const auto* x = dyn_cast<clang::ConditionalOperator>(e))
      return add(e, NodeKind::Conditional,
                 {expression(x->getCond()), expression(x->getTrueExpr()), expression(x->getFalseExpr())});
    if (const auto* x = dyn_cast<clang::StringLiteral>(e)) return text(x);
    if (const auto* x = dyn_cast<clang::PredefinedExpr>(e)) return text(x->getFunctionName());
    if (const auto* x = dyn_cast<clang::InitListExpr>(e)) return list(x);
    if (const auto* x = dyn_cast<clang::CompoundLiteralExpr>(e)) return compoundLiteral(x);
    if (const auto* x = dyn_cast<clang::StmtExpr>(e)) return retyped(statement(x->getSubStmt()), e->getType());
    if (const auto* x = dyn_cast<clang::FullExpr>(e)) return expression(x->getSubExpr());
    if (const auto* x = dyn_cast<clang::GenericSelectionExpr>(e)) return expression(x->getResultExpr());
    if (const auto* x = dyn_cast<clang::ChooseExpr>(e)) return expression(x->getChosenSubExpr());
    return unsupported(
        e, isa<clang::FloatingLiteral>(e) ? "floating point" : std::string("this ") + e->getStmtClassName());
  }

  NodeId declarations(const clang::DeclStmt* s) {
    std::vector<NodeId> parts;
    for (const clang::Decl* decl : s->decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(decl);
      if (variable && variable->getType()->isVariablyModifiedType())
        return unsupported(s, "an array of variable length");
      if (variable && hasAttribute(*variable, {"cleanup"})) return unsupported(s, "the attribute cleanup");
      if (!variable || !variable->hasLocalStorage()) continue;
      std::vector<NodeId> value;
      if (variable->hasInit()) value.push_back(expression(variable->getInit()));
      parts.push_back(add(nullptr, NodeKind::Declare, value, symbol(*variable)));
      syntax_.nodes.back().span =
          span({parts.size() == 1 ? variable->getBeginLoc() : variable->getLocation(), variable->getEndLoc()});
    }
    return add(s, NodeKind::Block, std::move(parts));
  }

  NodeId loop(const clang::Stmt* s, const clang::Expr* condition, const clang::Stmt* body, const clang::Stmt* step) {
    const NodeId test = condition ? expression(condition) : retyped(add(s, NodeKind::Constant, {}, 1), context_.IntTy);
    return add(s, NodeKind::Loop, {test, statement(body), statement(step)}, isa<clang::DoStmt>(s));
  }

  NodeId statement(const clang::Stmt* s) {
    if (!s || isa<clang::NullStmt>(s)) return add(nullptr, NodeKind::Block);
    if (const auto* x = dyn_cast<clang::Expr>(s)) return expression(x);
    if (const auto* x = dyn_cast<clang::CompoundStmt>(s)) {
      std::vector<NodeId> parts;
      for (const clang::Stmt* part : x->body()) parts.push_back(statement(part));
      return add(s, NodeKind::Block, std::move(parts));
    }
    if (const auto* x = dyn_cast<clang::DeclStmt>(s)) return declarations(x);
    if (const auto* x = dyn_cast<clang::IfStmt>(s))
      return add(s, NodeKind::If, {expression(x->getCond()), statement(x->getThen()), statement(x->getElse())});
    if (const auto* x = dyn_cast<clang::WhileStmt>(s)) return loop(s, x->getCond(), x->getBody(), nullptr);
    if (const auto* x = dyn_cast<clang::DoStmt>(s)) return loop(s, x->getCond(), x->getBody(), nullptr);
    if (const auto* x = dyn_cast<clang::ForStmt>(s))
      return add(s, NodeKind::Block, {statement(x->getInit()), loop(s, x->getCond(), x->getBody(), x->getInc())});
    if (const auto* x = dyn_cast<clang::SwitchStmt>(s))
      return add(s, NodeKind::Switch, {expression(x->getCond()), statement(x->getBody())});
    if (const auto* x = dyn_cast<clang::CaseStmt>(s))
      return add(
          s, NodeKind::Case,
          {statement(x->getSubStmt()), constant(x->getLHS()), constant(x->getRHS() ? x->getRHS() : x->getLHS())});
    if (const auto* x = dyn_cast<clang::DefaultStmt>(s)) return add(s, NodeKind::Case, {statement(x->getSubStmt())});
    if (const auto* x = dyn_cast<clang::LabelStmt>(s)) {
      if (x->getDecl()->isGnuLocal()) return unsupported(s, "a local label");
      const NodeId id = add(nullptr, NodeKind::Label, {statement(x->getSubStmt())}, 0, x->getName());
      syntax_.nodes[id].span = span(x->getIdentLoc());
      return id;
    }
    if (const auto* x = dyn_cast<clang::GotoStmt>(s)) {
      if (x->getLabel()->isGnuLocal()) return unsupported(s, "a local label");
      return add(s, NodeKind::Goto, {}, 0, x->getLabel()->getNameAsString());
    }
    if (const auto* x = dyn_cast<clang::ReturnStmt>(s))
      return x->getRetValue() ? add(s, NodeKind::Return, {expression(x->getRetValue())}) : add(s, NodeKind::Return);
    if (const auto* x = dyn_cast<clang::AttributedStmt>(s)) return statement(x->getSubStmt());
    if (isa<clang::BreakStmt, clang::ContinueStmt>(s))
      return add(s, isa<clang::BreakStmt>(s) ? NodeKind::Break : NodeKind::Continue);
    return unsupported(s, isa<clang::AsmStmt>(s) ? "assembly" : std::string("this ") + s->getStmtClassName());
  }

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  LinkedProgram& program_;
  Syntax& syntax_;
  std::vector<SourceFile>& files_;
  std::map<clang::FileID, uint32_t> fileNumbers_;
  std::map<const clang::Type*, TypeId> types_;
  std::map<const clang::Decl*, SymbolId> symbols_;
  std::map<std::pair<std::string, TypeId>, SymbolId> texts_;
  std::vector<const clang::ValueDecl*> pending_;
  SymbolId function_ = none;
};

}  // namespace

void exportUnit(clang::ASTContext& context, LinkedProgram& program, std::vector<SourceFile>& files) {
  Exporter(context, program, files).run();
}

}  // namespace cohort::cfa
