//! `-javaagent`, and a jar's `Launcher-Agent-Class`: reading an agent's manifest, and starting it before `main`.

use std::path::{Path, PathBuf};

use super::transformers;
use crate::classpath::Entry;
use crate::launcher::LaunchError;
use crate::runtime::memory::strings;
use crate::runtime::{Result, Thread};

pub struct Agent {
    pub jar: PathBuf,
    /// Its binary name.
    pub class: String,
    /// The entries that its manifest adds to the bootstrap loader's.
    pub boot_class_path: Vec<PathBuf>,
    options: Option<String>,
    /// The method of `InstrumentationImpl` that calls `premain` or `agentmain`.
    starter: &'static str,
    wants_to_retransform: bool,
}

impl Agent {
    /// `option` is `jar` or `jar=options`.
    pub fn of_option(option: &str) -> std::result::Result<Agent, LaunchError> {
        let mut parts = option.splitn(2, '=');
        let path = parts.next().unwrap_or_default();
        let options = parts.next().map(str::to_owned);
        let jar = Entry::open(Path::new(path), 0).map_err(|error| {
            let message = format!("Error opening zip file or JAR manifest missing : {path}");
            LaunchError::new(message).hint(format!("Reading the agent's jar failed: {error}."))
        })?;
        let agent = Agent::named_by(&jar, "Premain-Class").ok_or_else(|| {
            let hint = "An agent is a jar whose manifest names the class that has the method premain.".to_owned();
            LaunchError::new(format!("Failed to find Premain-Class manifest attribute in {path}")).hint(hint)
        })?;
        Ok(Agent { options, starter: "loadClassAndCallPremain", ..agent })
    }

    pub fn of_executable(jar: &Entry) -> Option<Agent> {
        Agent::named_by(jar, "Launcher-Agent-Class")
    }

    fn named_by(jar: &Entry, attribute: &str) -> Option<Agent> {
        let manifest = &jar.manifest;
        let folder = jar.path.parent()?;
        let decoded = |url| folder.join(&*percent_encoding::percent_decode_str(url).decode_utf8_lossy());
        Some(Agent {
            jar: jar.path.clone(),
            class: manifest.get(attribute)?.into(),
            boot_class_path: manifest
                .get("Boot-Class-Path")
                .unwrap_or_default()
                .split_whitespace()
                .map(decoded)
                .collect(),
            options: Some(String::new()),
            starter: "loadClassAndCallAgentmain",
            wants_to_retransform: manifest
                .get("Can-Retransform-Classes")
                .is_some_and(|it| it.eq_ignore_ascii_case("true")),
        })
    }

    pub fn start(&self, thread: &Thread) -> Result<()> {
        transformers::append_to_class_path(thread, &self.jar.display().to_string())?;
        let instrumentation = transformers::add_agent(thread, &self.class, self.wants_to_retransform)?;
        let options =
            self.options.as_ref().map(|text| strings::new_string(thread, text)).transpose()?.unwrap_or_default();
        let arguments = [instrumentation.into(), strings::new_string(thread, &self.class)?.into(), options.into()];
        thread.call_virtual(self.starter, "(Ljava/lang/String;Ljava/lang/String;)V", &arguments).map(drop)
    }
}
