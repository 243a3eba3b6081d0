-- Ends the shard's overdue holds, oldest first, up to `maxLines` order lines.
--
-- Replies  expired, with how many
function operations.expire(operation)
  local count, lines_left = 0, operation.maxLines
  for _, field in ipairs(redis.call("ZRANGE", keys.due, "-inf", now_ms, "BYSCORE", "LIMIT", 0, lines_left)) do
    local shop, id = split_field(field)
    local order = orders.get(shop, id)
    -- An earlier operation of this batch may have paid or cancelled it.
    if order.status == "held" and lines_left > 0 then
      local step = begin_step({ index = operation.index, shop = shop, actor = operation.actor })
      for _, line in ipairs(unshipped_lines(order)) do give_back(step, "expire", order, line) end
      order.status = "expired"
      save_order(step, id, order)
      count, lines_left = count + 1, lines_left - #order.lines
    end
  end
  return { code = "expired", count = count }
end
