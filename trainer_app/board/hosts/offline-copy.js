// Whether the pocket edition would start with no network: "ready", "coming" or "impossible".

export const offlineCopy = { state: null };
