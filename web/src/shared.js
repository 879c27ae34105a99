// How the service worker hands a shared picture to the page: it stores it here, and opens the page with this query.

export const SHARED_CACHE = "arrowbot-shared";
export const SHARED_KEY = "shared-picture";
export const SHARED_QUERY = "?shared";
