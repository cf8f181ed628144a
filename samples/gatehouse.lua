-- The plate raises the door. Once that is out of the way, the doorway is open to paths.
local speed, top = 2.5, 3.4
local rising = false

function onTriggerEnter(agent, trigger)
  if agent == wend.player() and trigger == "Plate" and wend.object("Door").position.y < top then
    rising = true
    print("the door rises")
  end
end

function onStep(seconds)
  if not rising then return end
  local position = wend.object("Door").position
  position.y = math.min(top, position.y + speed * seconds)
  wend.move_object("Door", position)
  if position.y == top then
    rising = false
    wend.block_tag("door", false)
    print("the door is open")
  end
end
