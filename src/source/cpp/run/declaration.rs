//! Declarations of variables and of type names.

use super::initialise::Start;
use super::{Held, Integer, Local, Operand, Run, Sequence, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::{Result, Value};

/// Marks that change nothing about a value, or that are dealt with where they matter.
const MARKS: [&str; 6] = ["const", "constexpr", "static", "inline", "register", "extern"];

/// Types that templates and aliases build can double in size at each step.
const MAX_TYPE_WEIGHT: usize = 100;

pub fn initialiser(declarator: Node<'_>) -> Option<Node<'_>> {
    // Members and the variables of conditions keep their values beside their declarators.
    let mut later = declarator.parent().children().skip_while(|child| child.index <= declarator.index);
    declarator.field("value").or_else(|| later.next().filter(|next| matches!(next.role(), "value" | "default_value")))
}

/// The name that a declarator declares.
pub fn name_of(declarator: Node<'_>) -> &str {
    declarator.layers().last().unwrap_or(declarator).word()
}

impl<'f> Run<'f, '_> {
    /// The type that a declaration starts with.
    pub(super) fn specified(&mut self, declaration: Node<'f>) -> Result<Type> {
        let is_known = |child: &Node| match child.kind() {
            "type_qualifier" | "storage_class_specifier" => MARKS.contains(&child.word()),
            "attribute_specifier" | "ms_declspec_modifier" | "bitfield_clause" | "try_statement" => false,
            _ => true,
        };
        if let Some(other) = declaration.children().find(|child| !is_known(child)) {
            return self.unsupported(other);
        }
        let node = self.part(declaration, "type")?;
        if let Some((instance, kind, _)) = &self.notes[node.index].category
            && Some(*instance) == self.frame.instance
        {
            return Ok(kind.clone());
        }
        let kind = self.type_of(node)?;
        let has_length = kind.any(&|part| matches!(part, Type::Sequence(sequence, ..) if sequence.is_fixed()));
        self.notes[node.index].category =
            self.frame.instance.filter(|_| !has_length).map(|instance| (instance, kind.clone(), false));
        Ok(kind)
    }

    /// The name and the type that a declarator of `declaration` gives. That of a function is the type of its result.
    pub(super) fn declared(
        &mut self,
        mut kind: Type,
        declaration: Node,
        declarator: Option<Node<'f>>,
    ) -> Result<(&'f str, Type)> {
        let mut name = "";
        let mut is_const = declaration.is_marked(&["const", "constexpr"]);
        for layer in declarator.into_iter().flat_map(Node::layers) {
            kind = match layer.kind().trim_start_matches("abstract_") {
                "init_declarator" | "parenthesized_declarator" | "structured_binding_declarator" => kind,
                "function_declarator" if declaration.kind() == "function_definition" => break,
                // After a template's parameter, `&&` may make that parameter a reference.
                "reference_declarator" if layer.word() == "&" || kind == Type::Auto => {
                    Type::Reference(kind.into(), is_const || layer.word() == "&&")
                }
                "pointer_declarator" if kind != Type::Void => {
                    is_const = false;
                    Type::Pointer(kind.into())
                }
                "array_declarator" => {
                    let length =
                        layer.field("size").map(|size| self.value(size).and_then(|size| self.constant_length(&size)));
                    Type::Sequence(Sequence::BuiltIn, kind.into(), length.transpose()?.flatten())
                }
                "identifier" | "field_identifier" | "type_identifier" | "primitive_type" => {
                    name = layer.word();
                    kind
                }
                _ => return self.unsupported(layer),
            };
            self.require_light(&kind)?;
        }
        Ok((name, kind))
    }

    pub(super) fn require_light(&self, kind: &Type) -> Result<()> {
        if kind.weight(MAX_TYPE_WEIGHT) > MAX_TYPE_WEIGHT {
            self.refuse("this type is too large to follow")
        } else {
            Ok(())
        }
    }

    /// The name and the type of a variable, a member or a parameter.
    pub(super) fn typed(&mut self, declaration: Node<'f>, declarator: Option<Node<'f>>) -> Result<(&'f str, Type)> {
        let kind = self.specified(declaration)?;
        self.declared(kind, declaration, declarator)
    }

    /// The type that a `typedef`'s declarator, or the name in a `using`, stands for.
    pub(super) fn aliased(&mut self, declarator: Node<'f>) -> Result<Type> {
        match self.typed(declarator.parent(), Some(declarator))?.1 {
            Type::Reference(..) => self.refuse_at(declarator, "a name for a reference type is not supported"),
            kind => Ok(kind),
        }
    }

    /// `pattern` with each `auto` in it taken from `given`. Each template parameter met is added to `found`.
    pub(super) fn deduced(&self, pattern: &Type, given: &Type, found: &mut Vec<(usize, Type)>) -> Result<Type> {
        Ok(match (pattern, given) {
            _ if !pattern.any(&|part| matches!(part, Type::Auto | Type::Parameter(_))) => pattern.clone(),
            (Type::Reference(inner, is_const), _) => {
                Type::Reference(self.deduced(inner, given, found)?.into(), *is_const)
            }
            (Type::Parameter(_), Type::Braces) => pattern.clone(),
            (_, Type::Braces | Type::Void | Type::Null | Type::Integer(Integer::BIT)) => {
                return self.refuse("no type can be deduced from this");
            }
            (Type::Auto, _) => self.require_light(given).map(|()| given.clone())?,
            (Type::Parameter(at), _) => {
                found.push((*at, given.clone()));
                given.clone()
            }
            (Type::Pointer(_), Type::Pointer(_))
            | (Type::Tuple(_), Type::Tuple(_))
            | (Type::Sequence(..), Type::Sequence(..)) => {
                for (part, own) in pattern.parts().iter().zip(given.parts()) {
                    self.deduced(part, own, found)?;
                }
                given.clone()
            }
            _ => return self.refuse("no type can be deduced from this"),
        })
    }

    /// The type of a variable that is declared as `pattern` and initialised with `given`.
    pub(super) fn completed(&self, pattern: &Type, given: &Type, found: &mut Vec<(usize, Type)>) -> Result<Type> {
        self.deduced(
            pattern,
            &if matches!(pattern, Type::Reference(..)) { given.clone() } else { given.decayed() },
            found,
        )
    }

    /// A declaration of any kind inside a function.
    pub(super) fn declaration(&mut self, node: Node<'f>) -> Result<()> {
        if node.kind() == "declaration" {
            return node.fields("declarator").try_for_each(|declarator| self.variable(declarator));
        }
        let words: Vec<&str> = node.tokens().iter().take(6).map(|token| &*token.text).collect();
        match (node.kind(), &words[..]) {
            ("using_declaration", ["using", "namespace", "std", ";"]) | ("static_assert_declaration", _) => {}
            ("using_declaration", ["using", "std", "::", name, ";"]) => self.locals.push((name, Local::Library)),
            ("alias_declaration" | "type_definition", _) => {
                for declarator in node.fields("declarator").chain(node.fields("name")) {
                    let kind = self.aliased(declarator)?;
                    self.locals.push((name_of(declarator), Local::Type(kind)));
                }
            }
            _ => return self.unsupported(node),
        }
        Ok(())
    }

    fn variable(&mut self, declarator: Node<'f>) -> Result<()> {
        let declaration = declarator.parent();
        let (name, kind) = self.typed(declaration, Some(declarator))?;
        let local = self.locals.len();
        self.locals.push((name, Local::Unready));
        if declaration.is_marked(&["static", "extern"]) {
            self.locals[local].1 = Local::Static(self.static_variable(declarator, &kind)?);
            return Ok(());
        }
        if !kind.is_number() {
            let operand = self.made(declarator, &kind, &Start::Unassigned)?;
            return self.bind(declarator, operand);
        }
        // The name is in scope in its own initialiser, where it has no value.
        let operand = self.allocate(Value::UNASSIGNED, kind.clone());
        self.locals[local].1 = Local::Variable(operand.clone());
        let Some(initialiser) = initialiser(declarator) else { return Ok(()) };
        let value = self.scoped(|this| this.initial(&kind, initialiser))?;
        self.machine.label(name, &value);
        self.store(&operand, value)
    }

    /// The variable that `declarator` makes, or what it refers to. `kind` is its type as it is written.
    pub(super) fn made(&mut self, declarator: Node<'f>, kind: &Type, start: &Start) -> Result<Operand> {
        // The temporaries end before the variable does.
        let operand = self.scoped(|this| match initialiser(declarator) {
            Some(node) if kind.any(&|part| *part == Type::Auto) || matches!(kind, Type::Reference(..)) => {
                let is_bracketed = node.kind() == "argument_list" && node.children().count() == 1;
                let given = this.expression(node.children().next().filter(|_| is_bracketed).unwrap_or(node))?;
                this.received(kind, &given)
            }
            // A global is zero before its constructor runs.
            Some(node)
                if let (Start::Static, &Type::Class(class)) = (start, kind)
                    && matches!(node.kind(), "argument_list" | "initializer_list")
                    && !this.is_aggregate(kind)?
                    && let Some(first) = node.children().next()
                    && this.category(first)?.0 != *kind =>
            {
                let arguments = this.arguments(node, false)?;
                this.constructed(class, &arguments, start).map(|value| Operand::value(value, kind.clone()))
            }
            Some(node) => {
                let value = this.initial(kind, node)?;
                let kind = match (kind, value.items()) {
                    (Type::Sequence(Sequence::BuiltIn, item, None), Some(items)) if !this.machine.is_dead() => {
                        Type::Sequence(Sequence::BuiltIn, item.clone(), Some(items.values().len()))
                    }
                    _ => kind.clone(),
                };
                Ok(Operand::value(value, kind))
            }
            None => this.without_initialiser(declarator, kind, start).map(|value| Operand::value(value, kind.clone())),
        })?;
        Ok(self.housed(operand))
    }

    fn without_initialiser(&mut self, declarator: Node<'f>, kind: &Type, start: &Start) -> Result<Value> {
        self.blame(declarator);
        let Type::Sequence(Sequence::BuiltIn, item, None) = kind else { return self.fresh(kind, start) };
        // The inputs decide its length.
        let size =
            declarator.layers().last().and_then(|name| name.parent().field("size")).filter(|size| !size.has_effects());
        let Some(size) = size else { return self.unsupported(declarator) };
        let length = self.value(size).and_then(|size| self.integer(&size))?;
        let value = self.fresh(item, start)?;
        self.copies(Sequence::BuiltIn, value, length)
    }

    /// What a variable or a parameter that is declared as `pattern` gets from `given`: a new value, or a place.
    pub(super) fn received(&mut self, pattern: &Type, given: &Operand) -> Result<Operand> {
        // A reference binds to the one variable in its braces.
        if let (Type::Reference(kind, _), Held::List(items)) = (pattern, &given.held)
            && let [only] = &items[..]
            && only.kind == **kind
        {
            return self.received(pattern, only);
        }
        match self.completed(pattern, &given.kind, &mut Vec::new())? {
            Type::Reference(kind, _)
                if *kind == given.kind && given.is_variable() && !matches!(given.held, Held::OfEntry(_)) =>
            {
                Ok(Operand::place(self.place(given)?, given.kind.clone()))
            }
            Type::Reference(_, false) if !self.machine.is_dead() => {
                self.refuse("a reference must name a variable of its own type")
            }
            kind => Ok(Operand::value(self.initialise(kind.referent(), given)?, kind.referent().clone())),
        }
    }

    /// `operand` as a variable: a value gets an object of its own.
    pub(super) fn housed(&mut self, operand: Operand) -> Operand {
        if let Held::Value(value) = operand.held { self.allocate(value, operand.kind) } else { operand }
    }

    /// Declares the variable of a `for` that goes through `item`.
    pub(super) fn declare(&mut self, declaration: Node<'f>, declarator: Node<'f>, item: &Operand) -> Result<()> {
        let kind = self.typed(declaration, Some(declarator))?.1;
        let operand = self.received(&kind, item)?;
        let operand = self.housed(operand);
        self.bind(declarator, operand)
    }

    /// Gives `operand` the name in `declarator`, or its members the names in square brackets.
    fn bind(&mut self, declarator: Node<'f>, operand: Operand) -> Result<()> {
        let last = declarator.layers().last().unwrap_or(declarator);
        if last.kind() != "structured_binding_declarator" {
            if let (Held::Place(Value::Pointer(pointer)), true) = (&operand.held, self.machine.rules.keeps_calls) {
                self.machine.label(last.word(), &self.machine.peek(pointer.object));
            }
            self.locals.push((last.word(), Local::Variable(operand)));
            return Ok(());
        }
        for (index, name) in last.children().enumerate() {
            let kind = match &operand.kind {
                Type::Tuple(parts) => parts.get(index).cloned(),
                Type::Sequence(sequence, item, _) if sequence.is_fixed() => Some((**item).clone()),
                Type::Class(class) => {
                    self.class(*class)?.fields.get(index).map(|field| field.kind.clone()).transpose()?
                }
                _ => None,
            };
            let Some(kind) = kind else { return self.refuse_at(name, "this has no member to give this name to") };
            let member = self.member(&operand, index, &kind)?;
            self.locals.push((name.word(), Local::Variable(member)));
        }
        Ok(())
    }
}
