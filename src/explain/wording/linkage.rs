//! The sentences that diagnose a linkage error.

use crate::explain::Language;
use crate::explain::events::{Flaw, Site};
use crate::explain::names::{Names, place, simple_name};
use crate::explain::warnings::linkage::{Diagnosis, Party};

impl Language {
    pub(super) fn diagnosis(self, diagnosis: &Diagnosis, at: Option<&Site>, names: &mut Names) -> Vec<String> {
        let asker = &diagnosis.asker.class.name;
        let answerer = &diagnosis.answerer.class.name;
        let error = diagnosis.error();
        let site = at.filter(|at| !at.class.is_library).map_or(asker.clone(), place);
        let found = self.flaw(diagnosis);
        let [asked_from, answered_from] = [&diagnosis.asker, &diagnosis.answerer].map(|it| self.provenance(it, names));
        let advice = match diagnosis.flaw {
            Flaw::NotExported => say!(
                self,
                "Have the module export the package, or give --add-exports.",
                "请让模块导出这个包，或使用 --add-exports。"
            ),
            Flaw::Unimplemented | Flaw::UnimplementedByLambda | Flaw::Ambiguous => say!(
                self,
                "{answerer} was compiled against older supertypes: get a newer version of it, or implement the method.",
                "{answerer} 是针对旧版本的超类型编译的：请换用它的新版本，或实现这个方法。"
            ),
            _ if diagnosis.asker.class.key == diagnosis.answerer.class.key => say!(
                self,
                "The class does not fit itself, so something has changed it since javac: compile it again.",
                "这个类与它自身不符，说明它在编译之后被改动过：请重新编译。"
            ),
            _ => say!(
                self,
                "{asker} was compiled against another version of {answerer}: run with that one, or compile it again.",
                "{asker} 是针对另一个版本的 {answerer} 编译的：请改用那个版本，或重新编译。"
            ),
        };
        vec![
            say!(self, "{site} gets {error}: {found}.", "{site} 得到 {error}：{found}。"),
            say!(
                self,
                "{asker} asked, from {asked_from}; {answerer} answered, from {answered_from}.",
                "提出请求的是 {asker}，来自 {asked_from}；找到的是 {answerer}，来自 {answered_from}。"
            ),
            advice,
        ]
    }

    fn provenance(self, party: &Party, names: &mut Names) -> String {
        match &party.source {
            Some(source) => names.path(source),
            None if party.class.is_library => self.pick("the class library", "类库").into(),
            None => names.loader(&party.class.loader),
        }
    }

    /// What is there, instead of what was asked for.
    fn flaw(self, diagnosis: &Diagnosis) -> String {
        let class = &diagnosis.answerer.class.name;
        let asker = &diagnosis.asker.class.name;
        let member = diagnosis.member.as_ref().map(|it| it.declaration(&simple_name(class)));
        let it = match &member {
            Some(member) => say!(self, "{member} in {class}", "{class} 中的 {member}"),
            None => class.clone(),
        };
        let member = member.unwrap_or_default();
        match diagnosis.flaw {
            Flaw::Missing if diagnosis.instead.is_empty() => {
                say!(self, "{class} has no {member}, and nothing like it", "{class} 没有 {member}，也没有相似的成员")
            }
            Flaw::Missing => {
                let others: Vec<_> = diagnosis.instead.iter().map(|it| it.declaration(&simple_name(class))).collect();
                let others = self.all_of(&others);
                say!(self, "{class} has no {member}, but {others}", "{class} 没有 {member}，只有 {others}")
            }
            Flaw::Private => say!(self, "{it} is private", "{it} 是 private 的"),
            Flaw::Protected => say!(self, "{it} is protected", "{it} 是 protected 的"),
            Flaw::NotPublic => say!(self, "{it} is not public", "{it} 不是 public 的"),
            Flaw::OtherLoader => say!(
                self,
                "{it} is not public, and a package of another loader is another package",
                "{it} 不是 public 的，而不同加载器中的同名包不是同一个包"
            ),
            Flaw::NotExported => say!(self, "modules keep {it} from {asker}", "模块系统不允许 {asker} 使用 {it}"),
            Flaw::Static => say!(self, "{it} is static", "{it} 是 static 的"),
            Flaw::NotStatic => say!(self, "{it} is not static", "{it} 不是 static 的"),
            Flaw::Interface => say!(self, "{it} is an interface, not a class", "{it} 是接口而不是类"),
            Flaw::NotInterface => say!(self, "{it} is a class, not an interface", "{it} 是类而不是接口"),
            Flaw::Final => say!(self, "{it} is final", "{it} 是 final 的"),
            Flaw::Sealed => {
                say!(self, "{it} is sealed, and does not permit {asker}", "{it} 是密封的，且不允许 {asker}")
            }
            Flaw::Abstract => say!(self, "{it} is abstract", "{it} 是抽象的"),
            Flaw::Unimplemented => say!(self, "{class} does not implement {member}", "{class} 没有实现 {member}"),
            Flaw::UnimplementedByLambda => {
                say!(self, "a lambda in {class} does not implement {member}", "{class} 中的 lambda 没有实现 {member}")
            }
            Flaw::Ambiguous => {
                say!(self, "{class} inherits several default methods {member}", "{class} 继承了多个默认方法 {member}")
            }
            Flaw::NotSubtype => {
                say!(self, "{class} does not implement the interface of the call", "{class} 没有实现被调用的接口")
            }
        }
    }
}
