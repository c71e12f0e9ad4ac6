// A message app's own browser has a store of its own, and its downloads may fail with no error.

const APPS = /; wv\)|FBAN|FBAV|FB_IAB|Instagram|Snapchat|MicroMessenger|\bLine\/|musical_ly|GSA\//;
const agent = navigator.userAgent;
// On an iPhone, only such a browser and an app on the home screen do not call themselves Safari.
const isApplesView = /iPhone|iPad/.test(agent) && !/Safari\//.test(agent) && !navigator.standalone;

export const isInnerBrowser = APPS.test(agent) || isApplesView;
