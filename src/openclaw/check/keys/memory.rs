//! The keys of memory search, which moved from `memorySearch` to `memory.search`.

use super::*;

pub(super) const OLD_MEMORY_SEARCH: Shape = object! {
    named "OldMemorySearch";
    both {
        enabled: FLAG, sources: List(&Words(&["memory", "sessions"])), extraPaths: TEXTS,
        qmd: OLD_SEARCH_QMD, multimodal: OLD_SEARCH_MULTIMODAL,
        experimental: OLD_SEARCH_EXPERIMENTAL, provider: TEXT, remote: OLD_SEARCH_REMOTE,
        fallback: TEXT, model: TEXT, inputType: NAME, queryInputType: NAME, documentInputType: NAME,
        outputDimensionality: POSITIVE, local: OLD_SEARCH_LOCAL, store: OLD_SEARCH_STORE,
        chunking: OLD_SEARCH_CHUNKING, sync: OLD_SEARCH_SYNC, query: OLD_SEARCH_QUERY,
        cache: OLD_SEARCH_CACHE,
    }
};

pub(super) const OLD_SEARCH_QMD: Shape = object! {
    both { extraCollections: List(&OLD_QMD_EXTRA_COLLECTIONS) }
};

pub(super) const OLD_QMD_EXTRA_COLLECTIONS: Shape = object! {
    both { path: TEXT, name: TEXT, pattern: TEXT }
    required path;
};

pub(super) const OLD_SEARCH_MULTIMODAL: Shape = object! {
    both {
        enabled: FLAG, modalities: List(&Words(&["image", "audio", "all"])), maxFileBytes: POSITIVE,
    }
};

pub(super) const OLD_SEARCH_EXPERIMENTAL: Shape = object! {
    both { sessionMemory: FLAG }
};

pub(super) const OLD_SEARCH_REMOTE: Shape = object! {
    both {
        baseUrl: TEXT, apiKey: Either(&[TEXT, SECRET]), headers: Map(&TEXT),
        nonBatchConcurrency: POSITIVE, batch: OLD_REMOTE_BATCH,
    }
};

pub(super) const OLD_REMOTE_BATCH: Shape = object! {
    both {
        enabled: FLAG, wait: FLAG, concurrency: POSITIVE, pollIntervalMs: COUNT,
        timeoutMinutes: POSITIVE,
    }
};

pub(super) const OLD_SEARCH_LOCAL: Shape = object! {
    both {
        modelPath: TEXT, modelCacheDir: TEXT, contextSize: Either(&[POSITIVE, Words(&["auto"])]),
    }
};

pub(super) const OLD_SEARCH_STORE: Shape = object! {
    both { driver: Words(&["sqlite"]), fts: OLD_STORE_FTS, vector: OLD_STORE_VECTOR }
};

pub(super) const OLD_STORE_FTS: Shape = object! {
    both { tokenizer: Words(&["unicode61", "trigram"]) }
};

pub(super) const OLD_STORE_VECTOR: Shape = object! {
    both { enabled: FLAG, extensionPath: TEXT }
};

pub(super) const OLD_SEARCH_CHUNKING: Shape = object! {
    both { tokens: POSITIVE, overlap: COUNT }
};

pub(super) const OLD_SEARCH_SYNC: Shape = object! {
    both {
        onSessionStart: FLAG, onSearch: FLAG, watch: FLAG, watchDebounceMs: COUNT,
        intervalMinutes: COUNT, embeddingBatchTimeoutSeconds: POSITIVE, sessions: OLD_SYNC_SESSIONS,
    }
};

pub(super) const OLD_SYNC_SESSIONS: Shape = object! {
    both { deltaBytes: COUNT, deltaMessages: COUNT, postCompactionForce: FLAG }
};

pub(super) const OLD_SEARCH_QUERY: Shape = object! {
    both { maxResults: POSITIVE, minScore: RATIO, hybrid: OLD_QUERY_HYBRID }
};

pub(super) const OLD_QUERY_HYBRID: Shape = object! {
    both {
        enabled: FLAG, vectorWeight: RATIO, textWeight: RATIO, candidateMultiplier: POSITIVE,
        mmr: OLD_HYBRID_MMR, temporalDecay: OLD_HYBRID_TEMPORAL_DECAY,
    }
};

pub(super) const OLD_HYBRID_MMR: Shape = object! {
    both { enabled: FLAG, lambda: RATIO }
};

pub(super) const OLD_HYBRID_TEMPORAL_DECAY: Shape = object! {
    both { enabled: FLAG, halfLifeDays: POSITIVE }
};

pub(super) const OLD_SEARCH_CACHE: Shape = object! {
    both { enabled: FLAG, maxEntries: POSITIVE }
};

pub(super) const MEMORY: Shape = object! {
    both { search: MEMORY_SEARCH }
};

pub(super) const MEMORY_SEARCH: Shape = object! {
    named "MemorySearch";
    both {
        enabled: FLAG, rememberAcrossConversations: FLAG,
        sources: List(&Words(&["memory", "sessions"])),
        extraPaths: List(&Either(&[TEXT, SEARCH_EXTRA_PATHS])), multimodal: OLD_SEARCH_MULTIMODAL,
        experimental: OLD_SEARCH_EXPERIMENTAL, provider: TEXT, remote: SEARCH_REMOTE,
        fallback: TEXT, model: TEXT, inputType: NAME, queryInputType: NAME, documentInputType: NAME,
        outputDimensionality: POSITIVE, local: SEARCH_LOCAL, store: SEARCH_STORE,
        query: SEARCH_QUERY, cache: SWITCH,
    }
};

pub(super) const SEARCH_EXTRA_PATHS: Shape = object! {
    both { path: TEXT, pattern: TEXT }
    required path;
};

pub(super) const SEARCH_REMOTE: Shape = object! {
    both { baseUrl: TEXT, apiKey: Either(&[TEXT, SECRET]), headers: Map(&TEXT), batch: SWITCH }
};

pub(super) const SEARCH_LOCAL: Shape = object! {
    both { modelPath: TEXT }
};

pub(super) const SEARCH_STORE: Shape = object! {
    both { fts: OLD_STORE_FTS, vector: OLD_STORE_VECTOR }
};

pub(super) const SEARCH_QUERY: Shape = object! {
    both { maxResults: POSITIVE, minScore: RATIO }
};
