export const ANIMATION_SECONDS = { Dead: 0 };
