//! The keys of a `sandbox` block.

use super::*;

pub(super) const SANDBOX: Shape = object! {
    named "Sandbox";
    both {
        mode: Words(&["off", "non-main", "all"]), backend: NAME,
        workspaceAccess: Words(&["none", "ro", "rw"]),
        sessionToolsVisibility: Words(&["spawned", "all"]),
        scope: Words(&["session", "agent", "shared"]), workspaceRoot: TEXT, docker: DOCKER,
        ssh: SSH, browser: BROWSER, prune: PRUNE,
    }
    rule rules::sandbox;
};

pub(super) const DOCKER: Shape = object! {
    both {
        image: TEXT, containerPrefix: TEXT, workdir: TEXT, readOnlyRoot: FLAG, tmpfs: TEXTS,
        network: TEXT, user: TEXT, capDrop: TEXTS, env: Map(&TEXT),
        setupCommand: Either(&[TEXT, TEXTS]), pidsLimit: POSITIVE, memory: TEXT_OR_NUMBER,
        memorySwap: TEXT_OR_NUMBER, cpus: ABOVE_ZERO, gpus: NAME,
        ulimits: Map(&Either(&[TEXT, NUMBER, ULIMIT])), seccompProfile: TEXT, apparmorProfile: TEXT,
        dns: TEXTS, extraHosts: TEXTS, binds: TEXTS, dangerouslyAllowReservedContainerTargets: FLAG,
        dangerouslyAllowExternalBindSources: FLAG, dangerouslyAllowContainerNamespaceJoin: FLAG,
    }
    rule rules::docker;
};

pub(super) const ULIMIT: Shape = object! {
    both { soft: COUNT, hard: COUNT }
};

pub(super) const SSH: Shape = object! {
    both {
        target: NAME, command: NAME, workspaceRoot: NAME, strictHostKeyChecking: FLAG,
        updateHostKeys: FLAG, identityFile: NAME, certificateFile: NAME, knownHostsFile: NAME,
        identityData: Either(&[TEXT, SECRET]), certificateData: Either(&[TEXT, SECRET]),
        knownHostsData: Either(&[TEXT, SECRET]),
    }
};

pub(super) const BROWSER: Shape = object! {
    both {
        enabled: FLAG, image: TEXT, containerPrefix: TEXT, network: TEXT, cdpPort: POSITIVE,
        cdpSourceRange: TEXT, vncPort: POSITIVE, noVncPort: POSITIVE, headless: FLAG,
        allowHostControl: FLAG, autoStart: FLAG, autoStartTimeoutMs: POSITIVE, binds: TEXTS,
    }
    old { enableNoVnc: FLAG }
    new { noVncEnabled: FLAG }
    rule rules::container;
};

pub(super) const PRUNE: Shape = object! {
    both { idleHours: COUNT, maxAgeDays: COUNT }
};
