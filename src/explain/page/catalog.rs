//! What the log refers to by number: classes and their files, methods, and the shapes of objects.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Value as Json, json};

use super::class_file::{self, method_body, resolved_with, supertype_constants};
use crate::classfile::ClassFile;
use crate::explain::events::{Class, Loader, Shape, Site, What};
use crate::explain::names::{Names, source_name};
use crate::explain::sources::{Source, Sources};
use crate::os::printable;

#[derive(Default)]
pub struct Catalog {
    /// By key, each with what has happened to it.
    classes: IndexMap<u64, (Class, Json), FxBuildHasher>,
    methods: IndexMap<(u64, usize), Site, FxBuildHasher>,
    shapes: Vec<Json>,
    shape_of_class: FxHashMap<u64, usize>,
    selections: serde_json::Map<String, Json>,
}

impl Catalog {
    pub fn first_class(&self) -> Option<&Class> {
        self.classes.first().map(|(_, (class, _))| class)
    }

    /// Notes the first step at which a class is in each stage, and at which each of its constants is resolved.
    pub fn advance(&mut self, what: &What, step: usize, names: &mut Names) {
        let Some(class) = what.subject().filter(|class| class.file.is_some()) else { return };
        let stage = match what {
            What::Load { .. } => "load",
            What::Verify { .. } => "verify",
            What::VerifyError { .. } => "rejected",
            What::Prepare { .. } => "prepare",
            What::Resolve { .. } => "resolve",
            What::InitBegin { .. } => "init",
            What::InitEnd { .. } => "use",
            What::InitError { .. } => "failed",
            What::Unload { .. } => "unload",
            _ => return,
        };
        let (_, life) = self.classes.entry(class.key).or_insert_with(|| {
            let name = printable(&class.name);
            let loader = loader_name(&class.loader, names);
            let life = json!({"key": class.key, "name": name, "loader": loader, "stages": {}, "resolved": {}});
            (class.clone(), life)
        });
        if life["stages"][stage].is_null() {
            life["stages"][stage] = step.into();
        }
        match what {
            What::Resolve { index, .. } => self.resolve(class, *index, step),
            What::Load { source, .. } => {
                life["isFromJar"] = source.ends_with(".jar").into();
                for index in class.file.iter().flat_map(|file| supertype_constants(file)) {
                    self.resolve(class, index, step);
                }
            }
            _ => {}
        }
    }

    pub fn resolve(&mut self, class: &Class, index: u16, step: usize) {
        let Some(file) = class.file.as_deref().filter(|_| !class.is_library) else { return };
        let Some((_, life)) = self.classes.get_mut(&class.key) else { return };
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            let since = &mut life["resolved"][index.to_string()];
            if since.is_null() {
                *since = step.into();
                pending.extend(resolved_with(file, index));
            }
        }
    }

    pub fn method(&mut self, site: &Site) -> usize {
        let entry = self.methods.entry((site.class.key, site.method));
        let index = entry.index();
        entry.or_insert_with(|| site.clone());
        index
    }

    /// The `shape` comes only with the first object of its class.
    pub fn object_shape(&mut self, class: &Class, shape: Option<Shape>) -> usize {
        if let Some(shape) = shape {
            let index = self.add_shape(class, &shape);
            self.shape_of_class.insert(class.key, index);
        }
        self.shape_of_class[&class.key]
    }

    pub fn add_shape(&mut self, class: &Class, shape: &Shape) -> usize {
        let fields = shape.fields.iter().map(|field| {
            json!({
                "name": printable(&field.name),
                "declaringClass": printable(&field.declaring_class),
                "kind": field.kind.name(),
                "isLibrary": field.is_library,
                "isLink": field.is_link,
            })
        });
        let lambda = shape.lambda.as_ref().map(|lambda| {
            let parameters: Json = lambda.parameters.iter().map(|name| printable(name)).collect();
            json!({"interface": printable(&lambda.interface), "line": lambda.line, "parameters": parameters})
        });
        let name = if shape.element.is_some() { source_name(&class.name) } else { class.name.clone() };
        self.shapes.push(json!({
            "key": class.key,
            "name": printable(&name),
            "isLibrary": class.is_library,
            "libraryClasses": shape.library_classes,
            "element": shape.element.map(|kind| kind.name()),
            "fields": fields.collect::<Json>(),
            "lambda": lambda,
        }));
        self.shapes.len() - 1
    }

    pub fn select(&mut self, caller: &Class, index: u16, receiver: &Class, method: &Site) {
        let selected = json!([printable(&method.class.name), printable(method.method_name())]);
        self.selections.insert(format!("{} {index} {}", caller.key, receiver.key), selected);
    }

    pub fn finish(self, sources: &mut Sources, names: &Names) -> Json {
        // A class that is loaded many times has one entry in each of these.
        let mut files = IndexMap::new();
        let mut bodies = IndexMap::new();
        let mut texts = IndexSet::<Rc<Source>>::new();

        let mut classes = Vec::new();
        for (class, life) in self.classes.values() {
            let mut life = life.clone();
            if let Some(file) = class.file.as_deref().filter(|_| !class.is_library) {
                let entry = files.entry(file.bytes());
                life["file"] = entry.index().into();
                entry.or_insert_with(|| class_file::describe(file));
            }
            classes.push(life);
        }

        let mut methods = Vec::new();
        let mut source_of_class = FxHashMap::default();
        for site in self.methods.values() {
            let entry = bodies.entry((site.class.file.as_deref().map(ClassFile::bytes), site.method));
            methods.push(json!({"key": site.class.key, "body": entry.index()}));
            entry.or_insert_with(|| {
                let found = source_of_class.entry(site.class.key).or_insert_with(|| sources.find(&site.class));
                let mut body = method_body(site);
                if let Some((source, doubt)) = found.clone() {
                    let (index, _) = texts.insert_full(source);
                    body["source"] = index.into();
                    body["doubt"] = doubt.into();
                }
                body
            });
        }
        let text = |source: &Rc<Source>| {
            let lines: Json = source.lines.iter().map(|line| printable(line)).collect();
            json!({"path": printable(&names.path(&source.path)), "isGarbled": source.is_garbled, "lines": lines})
        };
        json!({
            "classes": classes,
            "files": files.into_values().collect::<Json>(),
            "methods": methods,
            "bodies": bodies.into_values().collect::<Json>(),
            "sources": texts.iter().map(text).collect::<Json>(),
            "shapes": self.shapes,
            "selections": self.selections,
        })
    }
}

pub fn loader_name(loader: &Loader, names: &mut Names) -> String {
    printable(&names.loader(loader))
}
