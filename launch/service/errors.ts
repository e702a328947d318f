export const REFUSAL_STATUSES = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  key_reused: 422,
  limit_reached: 429,
} as const;

/** A request that the service will not take, however well it is formed. Nothing has changed. */
export class RequestRefused extends Error {
  override readonly name = "RequestRefused";

  constructor(readonly code: keyof typeof REFUSAL_STATUSES, message: string) {
    super(message);
  }
}
