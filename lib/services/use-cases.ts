// Every use case that a screen can call, under the name by which it does.
import type { z } from "zod";
import type { Role, User } from "../stock/access/membership";
import { readAisle, readAisleSkus } from "./aisles/read-aisle";
import {
  listOwnShops,
  readInvitation,
  readSetupLink,
  readSignIn,
  readSignInLink,
  signInByLink,
  signUpAsOwner,
  signUpByInvitation,
} from "./auth/entrances";
import { changePassword } from "./auth/passwords";
import { signIn, signOut } from "./auth/sessions";
import { changeStock, defineSku } from "./catalogue/commands";
import { readSkuDetail } from "./catalogue/read-sku-detail";
import { amendDelivery, closeDelivery } from "./deliveries/commands";
import { discardDraft, saveOrSendDraft } from "./deliveries/drafts";
import { exportDelivery } from "./deliveries/export-delivery";
import { readDeliveryList, readDeliveryView, readDraftView } from "./deliveries/read-screens";
import { correctReceipt, readReceipt, receiveDelivery } from "./deliveries/receipts";
import { deleteSupplier, listSuppliers, renameSupplier, setLeadTime } from "./deliveries/suppliers";
import { exportLedger } from "./exports/export-ledger";
import { exportStock } from "./exports/export-stock";
import { readActivity } from "./history/read-activity";
import { readSkuHistory } from "./history/read-sku-ledger";
import { readStockChart } from "./history/read-stock-chart";
import { continueImport } from "./imports/apply-import";
import { exportRefusedRows } from "./imports/export-refused-rows";
import { listImportRows } from "./imports/list-import-rows";
import { previewOnScreen } from "./imports/preview-import";
import { readImport } from "./imports/read-import";
import { archiveProduct, archiveSku, restoreProduct, restoreSku } from "./inventory/archive";
import {
  addProduct,
  addSkus,
  editSku,
  giveBarcode,
  renameProduct,
  setLowStockDefault,
} from "./inventory/edit-catalogue";
import { readInventory, readInventoryTotals, readLiveStock } from "./inventory/read-inventory";
import { readSkuLinks } from "./inventory/selling";
import { createKey } from "./keys/create-key";
import { listKeys } from "./keys/list-keys";
import { revokeKey } from "./keys/revoke-key";
import { readLines } from "./lines/read-lines";
import { decideLiveness, viewLiveness } from "./live/liveness";
import { createLocation, deleteLocation, editLocation, moveStock } from "./locations/commands";
import { listLocations } from "./locations/list-locations";
import { putBack } from "./locations/put-back";
import { readOrigins } from "./locations/read-origins";
import { amendOrder, cancelOrder, payOrder, placeOrder, returnOrder } from "./orders/commands";
import { offerPreorder } from "./orders/expected";
import { exportOrders } from "./orders/export-orders";
import { readGivenUnits } from "./orders/given-units";
import { listOrders } from "./orders/list-orders";
import { previewOrderUndo } from "./orders/preview-undo";
import { readShipment } from "./orders/read-order";
import { readOrderStory } from "./orders/read-order-story";
import { readPicking } from "./orders/read-picking";
import { shipInParts, shipOrders } from "./orders/ship-orders";
import { readDrift } from "./overview/drift";
import { listSold } from "./overview/list-sold";
import { readOverview } from "./overview/read-overview";
import { listPace } from "./overview/read-sold";
import { draftReorder, readReorder } from "./reorder/read-reorder";
import { findBlockedBundles } from "./sales/blocked-bundles";
import { editSale, endSale, scheduleSale } from "./sales/commands";
import { findSaleChoices } from "./sales/find-choices";
import { listSales } from "./sales/list-sales";
import { readSaleHistory } from "./sales/read-sale-history";
import { watchSale } from "./sales/watch-sale";
import { deleteEmptyShop } from "./shops/delete-shop";
import { renameShop, setCurrency } from "./shops/edit-shop";
import type { Seller } from "./shops/membership";
import { openShop } from "./shops/open-shop";
import { readHealth, readShell, readShopSettings } from "./shops/read-shop";
import { launchComparison, launchFlashSale } from "./simulations/launch";
import { readFlashSale } from "./simulations/read-flash-sale";
import { readRuns, stopRun } from "./simulations/runs";
import { releaseSimulatedOrders } from "./simulations/simulated-orders";
import { repairAndCount } from "./sync/audit-shop";
import { readAudit } from "./sync/read-audit";
import { readSync } from "./sync/read-sync";
import { invite, revokeInvitation } from "./team/invitations";
import { joinShop } from "./team/join";
import { changeRole, leaveShop, removeMember } from "./team/members";
import { readTeam } from "./team/read-team";
import { findFillingChange } from "./undo/filling-change";
import { undoReturn, undoShipment } from "./undo/order-steps";
import { previewUndo, undoChange } from "./undo/undo-change";
import type { Downloader, UseCase, Work } from "./use-case";
import { exportMovements } from "./value/export-movements";
import { exportValuation } from "./value/export-valuation";
import { readValueEntries } from "./value/read-entries";
import { readMovements } from "./value/read-movements";
import { readValuation } from "./value/read-valuation";
import { createWebhook } from "./webhooks/create-webhook";
import { listWebhooks } from "./webhooks/list-webhooks";
import { deleteWebhook, resumeWebhook, rotateSecret, testWebhook } from "./webhooks/manage-webhook";
import { previewPause } from "./webhooks/preview-pause";

type Listed<Kind, Least, Who> = Record<string, UseCase<Kind, z.ZodType, Least, unknown, Work<Who, never, unknown>>>;
type OutsideShops<Kind> = Record<
  string,
  (Listed<Kind, "user", User & { headers: Headers }> | Listed<Kind, "anyone", Headers>)[string]
>;

export const READS = {
  activity: readActivity,
  aisle: readAisle,
  "aisle-skus": readAisleSkus,
  audit: readAudit,
  "blocked-bundles": findBlockedBundles,
  deliveries: readDeliveryList,
  delivery: readDeliveryView,
  draft: readDraftView,
  drift: readDrift,
  "filling-change": findFillingChange,
  "flash-sale": readFlashSale,
  "given-units": readGivenUnits,
  health: readHealth,
  import: readImport,
  "import-rows": listImportRows,
  inventory: readInventory,
  "inventory-live": readLiveStock,
  "inventory-totals": readInventoryTotals,
  keys: listKeys,
  liveness: viewLiveness,
  locations: listLocations,
  order: readOrderStory,
  "order-undo": previewOrderUndo,
  orders: listOrders,
  origins: readOrigins,
  overview: readOverview,
  pace: listPace,
  "pause-preview": previewPause,
  picking: readPicking,
  "preorder-offer": offerPreorder,
  receipt: readReceipt,
  reorder: readReorder,
  runs: readRuns,
  sale: watchSale,
  "sale-choices": findSaleChoices,
  "sale-history": readSaleHistory,
  sales: listSales,
  settings: readShopSettings,
  shell: readShell,
  shipment: readShipment,
  sku: readSkuDetail,
  "sku-ledger": readSkuHistory,
  "sku-links": readSkuLinks,
  sold: listSold,
  "stock-chart": readStockChart,
  suppliers: listSuppliers,
  sync: readSync,
  team: readTeam,
  undo: previewUndo,
  value: readValuation,
  "value-entries": readValueEntries,
  "value-movements": readMovements,
  webhooks: listWebhooks,
} satisfies Listed<"read", Role, Seller>;

export const DOWNLOADS = {
  "delivery-export": exportDelivery,
  "ledger-export": exportLedger,
  "orders-export": exportOrders,
  "refused-rows": exportRefusedRows,
  "stock-export": exportStock,
  "value-export": exportValuation,
  "value-movements-export": exportMovements,
} satisfies Listed<"download", Role, Seller & Downloader>;

export const UPLOADS = {
  "import-file": previewOnScreen,
  lines: readLines,
} satisfies Listed<"upload", Role, Seller>;

export const WRITES = {
  addProduct,
  addSkus,
  amendDelivery,
  amendOrder,
  archiveProduct,
  archiveSku,
  cancelOrder,
  changeRole,
  changeStock,
  defineSku,
  closeDelivery,
  continueImport,
  correctReceipt,
  createKey,
  createLocation,
  createWebhook,
  decideLiveness,
  deleteEmptyShop,
  deleteLocation,
  deleteSupplier,
  deleteWebhook,
  discardDraft,
  draftReorder,
  editLocation,
  editSale,
  editSku,
  endSale,
  giveBarcode,
  invite,
  launchComparison,
  launchFlashSale,
  leaveShop,
  moveStock,
  payOrder,
  placeOrder,
  putBack,
  receiveDelivery,
  releaseSimulatedOrders,
  removeMember,
  renameProduct,
  renameShop,
  renameSupplier,
  repairAndCount,
  restoreProduct,
  restoreSku,
  resumeWebhook,
  returnOrder,
  revokeInvitation,
  revokeKey,
  rotateSecret,
  saveOrSendDraft,
  scheduleSale,
  setCurrency,
  setLeadTime,
  setLowStockDefault,
  shipInParts,
  shipOrders,
  stopRun,
  testWebhook,
  undoChange,
  undoReturn,
  undoShipment,
} satisfies Listed<"write", Role, Seller>;

export const ACCOUNT_READS = {
  invitation: readInvitation,
  "own-shops": listOwnShops,
  "setup-link": readSetupLink,
  "sign-in": readSignIn,
  "sign-in-link": readSignInLink,
} satisfies OutsideShops<"read">;

export const ACCOUNT_WRITES = {
  changePassword,
  joinShop,
  openShop,
  signIn,
  signInByLink,
  signOut,
  signUpAsOwner,
  signUpByInvitation,
} satisfies OutsideShops<"write">;
