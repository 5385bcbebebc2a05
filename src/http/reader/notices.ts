import type { Notice } from "../notice-page.ts";

/** Why a reader link does not open. */
export const NOTICES = {
  missing: {
    status: 404,
    en: [
      "There is no document here",
      "It has been removed from this server, or the link is incomplete. Copy the whole link, or ask for a new one.",
    ],
    zh: ["找不到这份文档", "文档已从服务器删除，或链接不完整。请复制完整的链接，或请助手重新提供。"],
  },
  altered: {
    status: 403,
    en: ["This link has been changed", "A part of it is missing or altered. Copy the whole link and try again."],
    zh: ["链接已被改动", "链接的一部分缺失或已被改动。请复制完整的链接后重试。"],
  },
  turnedOff: {
    status: 404,
    en: ["This server does not show its documents", "Its operator has turned off the links to source documents."],
    zh: ["此服务器不显示文档", "管理员已关闭指向来源文档的链接。"],
  },
  noOriginal: {
    status: 404,
    en: ["This server does not have the original", "The document’s text can still be read at its own link."],
    zh: ["服务器上没有原始文件", "仍可通过文档链接阅读其文本。"],
  },
  failed: {
    status: 500,
    en: ["The document could not be loaded", "The fault lies with the server. Try again in a moment."],
    zh: ["文档加载失败", "服务器出现问题，请稍后重试。"],
  },
} satisfies Record<string, Notice>;

export function noSuchPage(pageCount: number): Notice {
  return {
    status: 404,
    en: ["The document has no such page", `Its pages run from 1 to ${pageCount}. The link may have been changed.`],
    zh: ["文档中没有这一页", `页码范围为 1 至 ${pageCount}。链接可能已被改动。`],
  };
}
