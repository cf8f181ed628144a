function onInteract(self) end
