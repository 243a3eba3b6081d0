-- A sale is {sku, quota, perBuyerLimit (0 for none), startsAtMs, endsAtMs, sold, paid, version, fingerprint}.
local sales = cached_hash(keys.sales, cjson.decode, cjson.encode)
local buyers = cached_hash(keys.buyers, tonumber, tostring)

local function buyer_id(order)
  return order.sale .. "\n" .. order.buyer
end

local function copy_of(record)
  local copy = {}
  for name, value in pairs(record) do copy[name] = value end
  return copy
end

local function save_sale(step, id, sale)
  sale.version = sale.version + 1
  sales.put(step.shop, id, sale)
  step.saleId, step.sale = id, copy_of(sale)
end

local function sale_reply(code, shop, sale)
  return { code = code, sale = copy_of(sale), codes = { skus.get(shop, sale.sku).code } }
end

-- Why the order's sale would not let it take these lines now, or nil.
local function sale_refusal(shop, order, lines)
  local sale = sales.get(shop, order.sale)
  if not sale then return { code = "not_found", what = "sale" } end
  local requested = 0
  for _, line in ipairs(lines) do
    if line.sku == sale.sku then requested = line.quantity end
  end
  if requested == 0 and order.version == 0 then return { code = "sale_sku_missing" } end
  if sale.perBuyerLimit > 0 and order.buyer == "" then return { code = "buyer_missing" } end
  if now_ms >= sale.endsAtMs then return { code = "sale_ended", atMs = sale.endsAtMs } end
  if now_ms < sale.startsAtMs then return { code = "sale_not_started", atMs = sale.startsAtMs } end
  if sale.sold + requested > sale.quota then
    return { code = "sale_sold_out", requested = requested, left = sale.quota - sale.sold }
  end
  if sale.perBuyerLimit == 0 then return nil end
  local left = sale.perBuyerLimit - (buyers.get(shop, buyer_id(order)) or 0)
  if requested > left then return { code = "buyer_limit", requested = requested, limit = sale.perBuyerLimit, left = left } end
end

-- Keeps the quota and the buyer's allowance in step with one line of an order.
local function count_in_sale(step, order, key, sold_change, paid_change)
  local sale = order.sale ~= "" and sales.get(step.shop, order.sale)
  if not sale or sale.sku ~= key then return end
  sale.sold, sale.paid = sale.sold + sold_change, sale.paid + paid_change
  save_sale(step, order.sale, sale)
  step.soldChange = sold_change
  if sale.perBuyerLimit == 0 or sold_change == 0 then return end
  -- Allowances are forgotten some time after their sale ends.
  local units = (buyers.get(step.shop, buyer_id(order)) or 0) + sold_change
  if units >= 0 then buyers.put(step.shop, buyer_id(order), units) end
end
