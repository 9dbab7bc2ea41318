//! Structs and classes. An object is the items that its members hold.

use std::rc::Rc;

use super::call::{Target, arities, parameters};
use super::declaration::{initialiser, name_of};
use super::initialise::Start;
use super::{Local, Operand, Run, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::{Blank, Result, Runner, Value};

pub struct Class<'f> {
    pub fields: Vec<Field<'f>>,
    pub constructors: Vec<Node<'f>>,
    /// A part that makes its objects more than their members, such as a destructor.
    flaw: Option<Node<'f>>,
}

pub struct Field<'f> {
    pub declarator: Node<'f>,
    pub kind: Result<Type>,
}

/// Gives a member its value, or leaves that to its declaration.
type Given<'g, 'f, R> = &'g mut dyn FnMut(&mut R, Node<'f>, &Type) -> Result<Option<Value>>;

impl<'f> Run<'f, '_> {
    pub(super) fn class(&mut self, scope: usize) -> Result<Rc<Class<'f>>> {
        if let Some(known) = self.classes.get(&scope) {
            return Ok(known.clone());
        }
        let outline = &self.file.outline.scopes[scope];
        let node = self.file.tree.node(outline.class.expect("the scope is a class's"));
        let mut class = Class { fields: Vec::new(), constructors: Vec::new(), flaw: None };
        for member in node.fields("body").flat_map(Node::children) {
            let declarator = member.field("declarator");
            let inner = if member.kind() == "template_declaration" {
                member.children().next_back().unwrap_or(member)
            } else {
                member
            };
            let is_special = inner.field("type").is_none() && inner.field("declarator").is_some();
            let copies = parameters(member).iter().any(|one| one.has_word(&[&outline.name, "auto"]));
            let assigns = inner
                .fields("declarator")
                .any(|head| head.tokens().windows(2).any(|pair| pair[0].is("operator") && pair[1].is("=")));
            let is_anonymous = member.kind() == "field_declaration"
                && declarator.is_none()
                && member
                    .field("type")
                    .is_some_and(|kind| kind.field("name").is_none() && kind.kind() != "enum_specifier");
            if is_special
                && member.field("body").is_some()
                && declarator.is_some_and(|head| name_of(head) == outline.name)
                && !copies
            {
                class.constructors.push(member);
            } else if is_special
                || assigns
                || is_anonymous
                || member.field("body").is_none() && self.file.uncertainty(member).is_some()
            {
                class.flaw = Some(member);
            } else if member.kind() == "field_declaration" && !member.is_marked(&["static"]) {
                let is_data =
                    |one: &Node| one.layers().last().is_some_and(|name| name.parent().kind() != "function_declarator");
                for declarator in member.fields("declarator").filter(is_data) {
                    let typed = |this: &mut Self| this.framed(scope, |this| this.typed(member, Some(declarator)));
                    let kind = if self.machine.is_dead() {
                        self.attempt(typed)?
                    } else {
                        self.attempt(|this| this.rehearse(typed))?
                    };
                    class.fields.push(Field { declarator, kind: kind.map(|typed| typed.1) });
                }
            }
        }
        let class = Rc::new(class);
        // In a dead state the lengths of its arrays are not known.
        if !self.machine.is_dead() {
            self.classes.insert(scope, class.clone());
        }
        Ok(class)
    }

    /// Whether `test` holds of `kind` or of anything that lies in it.
    pub(super) fn holds(&mut self, kind: &Type, test: &dyn Fn(&Type) -> bool) -> Result<bool> {
        let mut is_found = test(kind);
        self.within(kind, &mut |_, part| {
            is_found |= test(part);
            Ok(())
        })?;
        Ok(is_found)
    }

    /// Does `work` for `kind` and for the type of everything that lies in it.
    fn within(&mut self, kind: &Type, work: &mut dyn FnMut(&mut Self, &Type) -> Result<()>) -> Result<()> {
        work(self, kind)?;
        self.nested(|this| match kind {
            Type::Class(class) => this
                .class(*class)?
                .fields
                .iter()
                .flat_map(|field| &field.kind)
                .try_for_each(|part| this.within(part, work)),
            Type::Pointer(_) | Type::Reference(..) => Ok(()),
            _ => kind.parts().iter().try_for_each(|part| this.within(part, work)),
        })
    }

    /// Refuses a type whose objects cannot simply be made, copied and dropped.
    pub(super) fn require_plain(&mut self, kind: &Type) -> Result<()> {
        self.within(kind, &mut |this, part| {
            let Type::Class(class) = part else { return Ok(()) };
            let class = this.class(*class)?;
            if let Some(flaw) = class.flaw {
                return this.refuse_at(flaw, "an object of a class with this member is not supported");
            }
            // A member that is not understood may stay unused, unless making it runs the file's own code.
            let runs_code = |field: &&Field| field.kind.is_err() && this.file.reach(vec![field.declarator.parent()]).1;
            class.fields.iter().find(runs_code).map_or(Ok(()), |field| field.kind.clone().map(drop))
        })
    }

    /// `object.name`.
    pub(super) fn field(&mut self, object: &Operand, name: &str) -> Result<Operand> {
        let found = match (&object.kind, name) {
            (Type::Tuple(parts), "first" | "second") if parts.len() == 2 => {
                let index = usize::from(name == "second");
                Some((index, parts[index].clone()))
            }
            (&Type::Class(class), _) => {
                self.heed(self.file.doubt_about(name))?;
                let class = self.class(class)?;
                let index = class.fields.iter().position(|field| name_of(field.declarator) == name);
                index.map(|index| class.fields[index].kind.clone().map(|kind| (index, kind))).transpose()?
            }
            _ => None,
        };
        let Some((index, kind)) = found else {
            return self.refuse(format!("the member `{name}` is not supported here"));
        };
        self.member(object, index, &kind)
    }

    pub(super) fn default_object(&mut self, class: usize, start: &Start) -> Result<Value> {
        if let Start::Unknown(reason) = start {
            let blank = Value::Blank(Blank::Unknown(reason.clone()));
            return self.object(class, start, &mut |this, _, kind| {
                if kind.is_number() { Ok(blank.clone()) } else { this.fresh(kind, start) }.map(Some)
            });
        }
        self.require_plain(&Type::Class(class))?;
        if self.class(class)?.constructors.is_empty() {
            self.object(class, start, &mut |_, _, _| Ok(None))
        } else {
            self.constructed(class, &[], start)
        }
    }

    /// An object none of whose members has a value yet.
    fn bare_object(&mut self, class: usize) -> Result<Operand> {
        let count = self.class(class)?.fields.len();
        let value = self.machine.items("struct", vec![Value::UNASSIGNED; count])?;
        Ok(self.allocate(value, Type::Class(class)))
    }

    /// An object that no constructor makes.
    pub(super) fn object(&mut self, class: usize, start: &Start, given: Given<'_, 'f, Self>) -> Result<Value> {
        self.scoped(|this| {
            let object = this.bare_object(class)?;
            this.fill(&object, class, start, given)?;
            this.load(&object)
        })
    }

    pub(super) fn constructed(&mut self, class: usize, arguments: &[Operand], start: &Start) -> Result<Value> {
        self.require_plain(&Type::Class(class))?;
        let constructors: Vec<Target> =
            self.class(class)?.constructors.iter().map(|&function| Target::new(function, class)).collect();
        let is_special = |one: &Target| one.function.has_word(&["explicit", "initializer_list"]);
        let rivals: Vec<&Target> = constructors
            .iter()
            .filter(|one| {
                one.function.has_word(&["initializer_list"]) || arities(one.function).contains(&arguments.len())
            })
            .collect();
        if !arguments.is_empty() && rivals.len() > 1 && rivals.into_iter().any(is_special) {
            return self.refuse("which constructor this calls is not followed");
        }
        let Some(mut target) = self.resolve(constructors, arguments)? else {
            return self.refuse("no constructor takes these arguments");
        };
        target.start = Some(if let Start::Static = start { Start::Static } else { Start::Unassigned });
        self.scoped(|this| {
            let object = this.bare_object(class)?;
            target.object = Some(object.clone());
            this.invoke(&target, arguments)?;
            this.load(&object)
        })
    }

    /// What a constructor does before its body.
    pub(super) fn prepare(&mut self, constructor: Node<'f>, start: &Start) -> Result<()> {
        let object = self.this()?;
        let listed: Vec<Node> =
            constructor.child("field_initializer_list").into_iter().flat_map(Node::children).collect();
        let class = self.class(self.frame.scope)?;
        if let Some(&other) =
            listed.iter().find(|one| class.fields.iter().all(|field| name_of(field.declarator) != one.word()))
        {
            return self.unsupported(other);
        }
        class.fields.iter().filter(|_| !listed.is_empty()).try_for_each(|field| field.kind.clone().map(drop))?;
        self.fill(&object, self.frame.scope, start, &mut |this, declarator, kind| {
            let own =
                listed.iter().find(|one| one.word() == name_of(declarator)).and_then(|one| one.children().next_back());
            own.map(|own| this.initial(kind, own)).transpose()
        })
    }

    /// Gives the members of `object` their first values, in order.
    fn fill(&mut self, object: &Operand, class: usize, start: &Start, given: Given<'_, 'f, Self>) -> Result<()> {
        for (index, field) in self.class(class)?.fields.iter().enumerate() {
            let value = match &field.kind {
                Err(reason) => Value::Blank(Blank::Unknown(reason.clone())),
                Ok(kind) => match given(self, field.declarator, kind)? {
                    Some(value) => value,
                    None => self.declared_value(object, field.declarator, kind, start)?,
                },
            };
            let member = self.member(object, index, &Type::Void)?;
            self.store(&member, value)?;
        }
        Ok(())
    }

    /// The value that its own declaration gives a member of `object`.
    pub(super) fn declared_value(
        &mut self,
        object: &Operand,
        declarator: Node<'f>,
        kind: &Type,
        start: &Start,
    ) -> Result<Value> {
        let (Some(node), &Type::Class(class)) = (initialiser(declarator), &object.kind) else {
            return self.fresh(kind, start);
        };
        self.framed(class, |this| {
            this.locals.push(("this", Local::Static(object.clone())));
            this.scoped(|this| this.initial(kind, node))
        })
    }

    /// The object that a formula's method runs on. Only the members that nothing changes have values.
    pub(super) fn settled_object(&mut self, class: usize) -> Result<Operand> {
        let object = self.bare_object(class)?;
        let fields = self.class(class)?;
        let constants = self.constants.clone();
        self.keep_constant(&object);
        for (index, Field { declarator, kind }) in fields.fields.iter().enumerate() {
            let work = |this: &mut Self| {
                let kind = kind.clone()?;
                this.blame(*declarator);
                let reason = match (this.change_of(*declarator, &kind)?, initialiser(*declarator)) {
                    (None, Some(_)) => {
                        return this.sure(|this| this.declared_value(&object, *declarator, &kind, &Start::Zero));
                    }
                    (None, None) => {
                        this.refusal(format!("`{}` has no value of its own here", name_of(*declarator)), "")
                    }
                    (Some(reason), _) => reason,
                };
                this.fresh(&kind, &Start::Unknown(reason))
            };
            let value = self.attempt(work)?.unwrap_or_else(|reason| Value::Blank(Blank::Unknown(reason)));
            let member = self.member(&object, index, &Type::Void)?;
            self.store(&member, value)?;
        }
        self.constants = constants;
        Ok(object)
    }
}
